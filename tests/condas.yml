# The three tools that tests/lab/test_conda_channel.py runs set-up with. Those tests install them.
channels:
  - conda-forge
dependencies:
  - conda
  - mamba
  - micromamba
