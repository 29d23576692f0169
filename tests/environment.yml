# What ./dev test installs into .env/test, for the end-to-end tests.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pytest
  - websockets=15
  - pillow
  - jsonschema
  - numpy
