# A tag such as v0.1.0 drafts a release with programs, wheels and the source. Started by hand, this only builds and tries them.
name: Release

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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, system: linux-x86_64 }
          - { runner: ubuntu-24.04-arm, system: linux-arm64 }
          - { runner: macos-15-intel, system: macos-x86_64 }
          - { runner: macos-15, system: macos-arm64 }
          # Without this, the program would need Visual C++'s runtime to be installed.
          - { runner: windows-2025, system: windows-x86_64, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    env:
      NAME: guardbreak-${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          rust-toolchain: stable
          manylinux: "2_28"
          # Built in the wheel's container, the program runs on systems as old as the wheel does.
          before-script-linux: cargo build --release --locked
      - name: Build the program
        if: runner.os != 'Linux'
        run: cargo build --release --locked
        env:
          RUSTFLAGS: ${{ matrix.rustflags }}
      - name: Pack the program
        run: |
          mkdir "$NAME"
          cp -R README.md CHANGELOG.md LICENSE-* docs reports datasets "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/release/guardbreak.exe "$NAME"
            python -m zipfile --create "dist/$NAME.zip" "$NAME"
          else
            cp target/release/guardbreak "$NAME"
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - name: Try both
        run: |
          python -m pip install dist/*.whl
          python .github/smoke.py "$NAME" > "$NAME.hashes"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: |
            dist
            *.hashes
          if-no-files-found: error

  source:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.x"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
          rust-toolchain: stable
      - name: Install it and try it
        run: |
          python -m pip install dist/*.tar.gz
          python .github/smoke.py > source.hashes
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$(guardbreak --version)" = "guardbreak ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v7
        with:
          name: source
          path: |
            dist
            *.hashes
          if-no-files-found: error

  release:
    needs: [build, source]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Check that every system played the same fights
        run: diff --strip-trailing-cr --from-file source.hashes ./*.hashes
      - name: Draft the release
        if: github.ref_type == 'tag'
        working-directory: dist
        run: |
          sha256sum guardbreak* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" ./* --draft --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
