name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  everything:
    name: Linters and all tests, on Linux
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - uses: mamba-org/setup-micromamba@v3
      # Each new clippy adds lints, so the runner's own Rust would fail unchanged code.
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/run

  source:
    name: From source, on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-gnu }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      # On Windows, bash puts Git's libstdc++ ahead of the compiler's, and compiled programs then do not
      # start. So these steps use PowerShell there, with one command each, as it ignores an earlier failure.
      - run: cargo test --locked --package stonegames --package stonegames-cli
      - run: python -m pip install . numpy pytest
      - run: python -m pytest tests/python/test_vectors.py
      - run: npm run prepare
      - run: node tests/node/vectors.test.mjs
      - name: C++
        shell: bash
        env:
          CARGO_BUILD_TARGET: ${{ matrix.target }}
        run: |
          rustup target add "$CARGO_BUILD_TARGET"
          ffi/build
          g++ -std=c++11 -o solvers tests/install/consumer/solvers.cpp -Ibuild/include build/lib/libstonegames.a
          PATH=$(dirname "$(command -v g++)"):$PATH ./solvers | grep '1 0 1'
