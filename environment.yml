# What a student needs. ./lab builds it, and builds another when this file asks for something new.
# evcxr_jupyter is not on conda-forge, so ./lab compiles it. The tools for tests are in tests/environment.yml.
name: impish
channels:
  - conda-forge
dependencies:
  - python=3.12
  - jupyterlab=4
  - ipython
  - nbformat
  - psutil
  - pyyaml
  - rust=1.96 # on Linux it brings a C compiler and a linker
  - rust-src=1.96 # the kernel needs it to infer the type of a `let`
