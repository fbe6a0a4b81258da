# What fetches Python for a homework's web page. The first export of a homework adds these to the environment.
channels:
  - conda-forge
dependencies:
  - nodejs # for npm
  - pip
