name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        # macos-15 is Apple silicon.
        os: [ubuntu-24.04, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      MACOSX_DEPLOYMENT_TARGET: "14.0"
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: ./dev package && mkdir dist && mv build/limn-*.tar.gz dist
      - if: runner.os == 'macOS'
        run: |
          ./dev build limn-saver-bundle
          plutil -lint build/limn.saver/Contents/Info.plist
          ditto -c -k --keepParent build/limn.saver "dist/limn-saver-macos-$(uname -m).zip"
      - name: Run the archive without the build
        run: |
          rm -rf .env build
          tar -xzf dist/*.tar.gz -C "$RUNNER_TEMP" --strip-components 1
          cd "$RUNNER_TEMP"
          bin/limn demo --dir demo --offscreen --exit-after 2
          bin/limn saver --out frames
          bin/limn pack masks demo/pack/masks --out pack
          bin/limn models fetch
          bin/limn pack photo demo/pack/photo.jpg --whole --by things --out things
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist

  publish:
    if: ${{ !cancelled() && github.ref_type == 'tag' }}
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum limn-* >SHA256SUMS
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" limn-* SHA256SUMS --clobber
