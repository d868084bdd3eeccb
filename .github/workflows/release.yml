name: Release

# A tag such as v0.2.0 makes a release with a binary and a wheel for each system.
# A run by hand builds and tries them, and releases nothing.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      matrix:
        os: [linux, darwin, windows]
        arch: [amd64, arm64]
    env:
      CGO_ENABLED: "0"
      GOOS: ${{ matrix.os }}
      GOARCH: ${{ matrix.arch }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check that the tag is the version of the Python package
        if: github.ref_type == 'tag'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" python/pyproject.toml
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
          cache: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build the binary, and put it into an archive and a wheel
        run: |
          name=logictool$(go env GOEXE)
          dist=$RUNNER_TEMP/dist
          go build -trimpath -ldflags '-s -w' -o "$RUNNER_TEMP/$name" ./cmd/logictool
          LOGICTOOL_BINARY=$RUNNER_TEMP/$name python -m pip wheel --no-deps --wheel-dir "$dist" ./python
          tar -czf "$dist/logictool-$GOOS-$GOARCH.tar.gz" LICENSE -C "$RUNNER_TEMP" "$name"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}-${{ matrix.arch }}
          path: ${{ runner.temp }}/dist/*

  try:
    needs: build
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 10
    strategy:
      matrix:
        runner: [ubuntu-latest, macos-latest, windows-latest]
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - name: Install the wheel, with no checkout, and use it
        shell: bash
        run: |
          python -m pip install --no-index --find-links dist logictool
          logictool --version
          python -c 'import logictool; assert logictool.probability("Dave is big. Usually, big people are green.", "Dave is green.") == 0.9'

  release:
    if: github.ref_type == 'tag'
    needs: try
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum logictool-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes logictool-* SHA256SUMS
