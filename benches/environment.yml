# The peers of ./lab bench. Nothing else needs them.
name: impish-peers
channels:
  - conda-forge
dependencies:
  - python=3.12
  - numpy=2
  - numba=0.68
  - scipy
  - pip
  - pip:
      - icepool==2.1.3 # not on conda-forge
      - open_spiel==2.0.2
      - stormpy==2.0.0
