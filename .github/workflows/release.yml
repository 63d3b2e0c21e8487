name: Release

# A version tag makes a draft release. A run by hand only leaves the archives as artifacts.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: python:3.14-bookworm # the app needs a glibc as new as the one it was built with
    timeout-minutes: 30
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: make app
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$(dist/GaussViz/GaussViz --version)" = "GaussViz ${GITHUB_REF_NAME#v}"
      - run: make check-app
      - run: make check-package
      - run: .venv/bin/python -m pip wheel --no-deps --wheel-dir dist .
      - uses: actions/upload-artifact@v5
        with:
          name: linux
          path: |
            dist/*.tar.xz
            dist/*.whl
          if-no-files-found: error

  windows-and-macos:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - run: python -m pip install --constraint constraints.txt --editable '.[app]'
      - run: python packaging/build.py
      - run: python packaging/smoke_test.py
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.os }}
          path: dist/*.zip
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [linux, windows-and-macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - run: sha256sum -- * > "$RUNNER_TEMP/SHA256SUMS"
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./* "$RUNNER_TEMP/SHA256SUMS"
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
