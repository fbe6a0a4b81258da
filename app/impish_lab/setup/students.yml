# What the Strife exercise lets students use. ./lab check installs it when a hand-in first imports one of these.
name: impish-students
channels:
  - conda-forge
dependencies:
  - python=3.12
  - numpy=2
  - scipy=1
  - pandas=3
  - matplotlib-base=3
