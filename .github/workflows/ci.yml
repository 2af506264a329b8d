# Tests and builds cclake on each system. A tag such as v1.2.3 also drafts a release.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run

  native:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # the version comes from the tags
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - run: sudo apt-get update && sudo apt-get install -y lld
        if: runner.os == 'Linux' && runner.arch == 'ARM64'
      - name: Build the release archive
        run: .ci/release
      - name: Unpack it, and use it
        run: |
          mkdir "$HOME/release"
          if [ "$RUNNER_OS" = Windows ]; then
            unzip -q dist/*.zip -d "$HOME/release"
          else
            tar -xzf dist/*.tar.gz -C "$HOME/release"
          fi
          .ci/smoke "$HOME"/release/*/cclake*
      - name: Have the real scheduler take the job
        if: runner.os != 'Linux'
        run: |
          cd "$HOME"/release/*/
          ./cclake schedule --install
          ./cclake status | grep 'installed with'
          ./cclake schedule --remove | grep Removed
      # The longer tests need programs that only the checks install.
      - run: go test -short ./...
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.runner }}
          path: dist/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [checks, native]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum --check -- *.sha256
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes cclake-*
