# What ./dev installs into .env/node, to build and test the operator's app.
channels:
  - conda-forge
dependencies:
  - nodejs=24
