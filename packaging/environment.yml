# What ./dev package and ./dev install put in .env/package.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - patchelf
