name: Test and build

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install -e ".[dev]"
      - run: python -m pytest -n 2
      - if: runner.os == 'Linux'
        run: ruff check . && ruff format --check . && mypy && lint-imports

  build:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    strategy:
      matrix:
        # A Linux build runs only where the C library is at least as new.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress
      - run: python .ci/standalone
      - name: Play with the built program
        shell: bash
        run: dist/cardtable/cardtable${{ runner.os == 'Windows' && '.com' || '' }} arena jass hard easy --deals 4 --jobs 2
      - uses: actions/upload-artifact@v4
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
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" cardtable-* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
