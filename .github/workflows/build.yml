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
    runs-on: ubuntu-24.04
    # A bundle runs only where the C library is at least as new as the builder's: 2.36 here, and 2.39 on the runner.
    container: python:3.11-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - name: Test, bundle and try the bundle
        # As root, dev.py installs the system packages that it needs.
        run: .ci/run
      - uses: actions/upload-artifact@v7
        with:
          name: linux
          path: |
            dist/*.tar.xz
            dist/*.deb
          if-no-files-found: error

  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: windows, os: windows-2025, package: dist/*-setup.exe }
          - { name: macos-arm64, os: macos-15, package: dist/*.dmg }
          - { name: macos-x86_64, os: macos-15-intel, package: dist/*.dmg }
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python packaging/dev.py test
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python packaging/dev.py bundle
      - name: Try the bundle
        if: runner.os == 'macOS'
        run: python packaging/dev.py smoke
      - name: Install, upgrade, try and remove the app
        if: runner.os == 'Windows'
        run: python packaging/installer_trial.py
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: ${{ matrix.package }}
          if-no-files-found: error
