# What a student needs. ./lab builds it, and builds another when this file asks for something new.
# Each package that app/ imports is listed, and held to one major version. Those whose internals it uses are held to
# one minor version. The tools for tests are in tests/environment.yml.
name: impish
channels:
  - conda-forge
dependencies:
  - python=3.12
  - jupyterlab=4
  - jupyter_server=2.21 # app/impish_lab/kernel overrides its internals
  - nbconvert-core=7.17 # export/prose.py extends its Markdown
  - mistune=3.3 # which is this package's
  - beautifulsoup4=4
  - ipython=9
  - jinja2=3
  - jupyter_client=8
  - markupsafe=3
  - nbformat=5
  - psutil=7
  - pygments=2
  - pyyaml=6
  - tqdm=4
  - rust=1.96 # on Linux it brings a C compiler and a linker
  - rust-src=1.96 # the kernel needs it to infer the type of a `let`
  # The kernel, ready-built. The channel's version may lag behind ours, and ./lab then compiles it.
  # if offered: evcxr=0.22.0
