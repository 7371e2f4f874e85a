name: Release

# Started by hand, it builds and proves the files and publishes nothing.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends g++-aarch64-linux-gnu g++-mingw-w64-x86-64-posix
      - run: packaging/build --all
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: test -f "dist/stonegames-${GITHUB_REF_NAME#v}.tgz"
      - uses: actions/upload-artifact@v6
        with:
          name: dist
          path: dist

  prove:
    name: The files, on ${{ matrix.os }}
    needs: build
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: actions/download-artifact@v7
        with:
          name: dist
          path: dist
      # Not under bash, which on Windows puts Git's libstdc++ ahead of the compiler's.
      - run: python packaging/prove

  publish:
    if: github.ref_type == 'tag'
    needs: [test, prove]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: dist
          path: dist
      - name: A draft release with the files
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
