# The first ./lab test adds these to the environment.
channels:
  - conda-forge
dependencies:
  - pytest=9
  - pytest-xdist=3
  - playwright-python=1
  - ruff=0.16
  - mypy=1
  - shellcheck=0.11
  - biome=2
  - typescript=5
