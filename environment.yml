# ./lab builds this, and builds it again when this file changes.
# evcxr_jupyter is not on conda-forge, so ./lab installs it with cargo.
name: impish
channels:
  - conda-forge
dependencies:
  - python=3.12
  - jupyterlab=4
  - rust=1.96
  - rust-src=1.96 # the kernel needs it to infer the type of a `let`
  # For ./lab test and the linters
  - pytest
  - playwright-python
  - ruff
  - mypy
  - shellcheck
