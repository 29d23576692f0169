name: ci

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 150
    env:
      CCACHE_DIR: ${{ github.workspace }}/.cache/ccache
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: |
            .cache/ccache
            ~/.cache/limn-lint
          key: ${{ matrix.os }}-${{ github.sha }}
          restore-keys: ${{ matrix.os }}-
      # ./dev test fetches the learned models, unless they are here.
      - uses: actions/cache@v4
        with:
          path: .env/models
          key: models-${{ hashFiles('src/prep/models/catalogue.hpp') }}
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends aubio-tools ffmpeg libavif-bin libheif-examples liblo-tools pulseaudio xdotool xvfb
          sudo apt-get install -y --no-install-recommends desktop-file-utils grim libglib2.0-bin mesa-vulkan-drivers openbox sway x11-xserver-utils xserver-xorg-video-dummy
      # Ubuntu has no firefox-esr, so the app's tests use the Firefox that the runner comes with.
      - run: ./dev test
      - if: runner.os == 'Linux'
        run: ./dev lint
