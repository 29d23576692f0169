# What ./dev fuzz installs into .env/fuzz. gxx is for the standard library that the other builds use.
channels:
  - conda-forge
dependencies:
  - clangxx=22
  - compiler-rt=22
  - llvm-tools=22
  - gxx=15
