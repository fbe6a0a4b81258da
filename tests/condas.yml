# The three tools that tests/lab/test_conda_mirrors.py runs set-up with. Those tests install them.
channels:
  - conda-forge
dependencies:
  - conda
  - mamba
  - micromamba
