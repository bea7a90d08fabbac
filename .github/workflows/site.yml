# Builds and tries the app for a browser alone. Started by hand or by a tag, it also publishes it,
# which needs "GitHub Actions" as the source in the repository's settings for Pages.
name: Site

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: python3 .ci/site
      - run: python -m pip install -e ".[dev]"
      - run: mypy browser/python browser/build .ci/site
      - run: python -m pytest browser/tests -n 2
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/site

  publish:
    if: github.event_name == 'workflow_dispatch' || startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
