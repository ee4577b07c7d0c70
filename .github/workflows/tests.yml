name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    name: Everything, on Debian
    runs-on: ubuntu-latest
    timeout-minutes: 120
    # .ci/run installs Debian's browsers. Ubuntu has them only as snaps.
    container:
      image: python:3.13-trixie
      options: --init --shm-size 2g
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  elsewhere:
    name: Install and play, on ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install --constraint constraints.txt .
      - run: python .ci/play_a_round.py
