name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: write

jobs:
  macos-saver:
    runs-on: macos-15
    env:
      MACOSX_DEPLOYMENT_TARGET: "14.0"
    steps:
      - uses: actions/checkout@v4
      - run: brew install micromamba
      - run: ./dev build limn-saver-bundle
      - run: plutil -lint build/limn.saver/Contents/Info.plist
      - run: ditto -c -k --keepParent build/limn.saver limn-saver-macos.zip
      - uses: actions/upload-artifact@v4
        with:
          name: limn-saver-macos
          path: limn-saver-macos.zip
      - if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" limn-saver-macos.zip --clobber
