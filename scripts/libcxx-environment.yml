# What ./dev libcxx installs into .env/libcxx: the headers that ./dev builds with on macOS. The compiler is the linter's.
channels:
  - conda-forge
dependencies:
  - libcxx-devel=21
