# Builds a wheel on each system and Python, and sees that all of them play the templates' playtests to the same hashes.
name: Wheels

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Build and install
        run: |
          python -m pip wheel --no-deps --wheel-dir dist .
          python -m pip install dist/*.whl
          tilewright --version | grep -F "(compiled kernels)"
      - name: Play the playtests
        run: python tools/hashes.py > dist/hashes.txt
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}-${{ matrix.python }}
          path: dist

  compare:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
      - name: Compare the hashes
        run: |
          test -s ubuntu-22.04-3.11/hashes.txt
          diff --from-file ubuntu-22.04-3.11/hashes.txt ./*/hashes.txt
