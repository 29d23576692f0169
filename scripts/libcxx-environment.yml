# What ./dev lint installs into .env/libcxx: the headers that ./dev builds with on macOS, for clang-tidy to read.
channels:
  - conda-forge
dependencies:
  - libcxx-devel=21
