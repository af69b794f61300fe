name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    # A bundle runs only where the C library is at least as new as the builder's.
    runs-on: ubuntu-22.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Test, bundle and try the bundle
        # As root, dev.py installs the system packages that it needs.
        run: sudo env "PATH=$PATH" "LD_LIBRARY_PATH=$LD_LIBRARY_PATH" .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: |
            dist/*.tar.xz
            dist/*.deb
          if-no-files-found: error

  installers:
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: windows, os: windows-latest, package: dist/*-setup.exe }
          - { name: macos, os: macos-latest, package: dist/*.dmg }
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install Inno Setup
        if: runner.os == 'Windows'
        run: choco install innosetup --yes --no-progress
      - run: python packaging/dev.py bundle
      - run: python packaging/dev.py smoke
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: ${{ matrix.package }}
          if-no-files-found: error
