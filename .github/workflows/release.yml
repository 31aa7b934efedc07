# A tag such as v0.1.0 makes a draft release. Started by hand, this only builds.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old system, since a package needs at least the glibc that it was built on.
          - { runner: ubuntu-22.04, platform: linux-x86_64, installer: deb }
          - { runner: macos-15, platform: macos-arm64, installer: dmg }
          - { runner: windows-2022, platform: windows-x86_64, installer: exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup update stable --no-self-update
      - run: ./dev package
      - name: Read a recording with the command line
        run: target/release/a2a-lens show tests/fixtures/format-1.a2alens
      - name: Collect the installer and the command line
        env:
          PLATFORM: ${{ matrix.platform }}
          INSTALLER: ${{ matrix.installer }}
        run: |
          mkdir release
          cp target/release/bundle/*/*."$INSTALLER" "release/a2a-lens-$PLATFORM.$INSTALLER"
          program=a2a-lens
          if [[ $RUNNER_OS == Windows ]]; then program+=.exe; fi
          tar -czf "release/a2a-lens-cli-$PLATFORM.tar.gz" LICENSE -C target/release "$program"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: release
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum a2a-lens-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "A2A Lens $GITHUB_REF_NAME" a2a-lens-* SHA256SUMS
