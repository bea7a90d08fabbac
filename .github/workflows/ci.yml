name: Test and build

on:
  push:
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    env:
      PYTHONUTF8: "1"
      CARDTABLE_REQUIRE_TORCH: "1"
    steps:
      - uses: actions/checkout@v6
        with:
          # Some tests play against an earlier release, which they take from the history.
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: .ci/install-torch python
      - run: python -m pip install -e ".[dev,train]"
      - run: python -m pytest -n 2
      - if: runner.os == 'Linux'
        run: ruff check . && ruff format --check . && mypy && lint-imports

  lowest-versions:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install uv
      - run: .ci/lowest -n 2

  build:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    strategy:
      matrix:
        include:
          # A Linux build needs a C library as new as the one that it was built with: here 2.36.
          - os: ubuntu-latest
            container: python:3.12-bookworm
          - os: windows-latest
          - os: macos-latest
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress
      - run: python .ci/standalone
      - name: Play with the built program
        run: dist/cardtable/cardtable${{ runner.os == 'Windows' && '.com' || '' }} arena jass hard easy --deals 4 --jobs 2
      - uses: actions/upload-artifact@v7
        with:
          name: download-${{ runner.os }}
          path: dist/cardtable-*
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" cardtable-* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
