# What ./dev lint installs into .env/lint. numpy and Pillow are for checking, and running, the examples' scripts.
channels:
  - conda-forge
dependencies:
  - clang=22
  - clang-tools=22
  - shellcheck
  - python=3.12
  - ruff
  - mypy
  - numpy
  - pillow
  - websockets=15
