name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --component clippy --component rustfmt && rustup default 1.95
      - run: .ci/run

  extra:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # The API is compared with the first release's commit.
          fetch-depth: 0
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: .ci/extra

  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --locked
      - run: cargo build --locked --release
      - uses: actions/upload-artifact@v4
        with:
          name: carom-${{ runner.os }}-${{ runner.arch }}
          if-no-files-found: error
          path: |
            target/release/carom
            target/release/carom.exe
            assets/carom.desktop
            assets/carom.svg
            assets/fonts/OFL.txt
            LICENSE-*
