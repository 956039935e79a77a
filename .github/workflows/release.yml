# Builds the wheels and the VS Code extension. For a tag, it attaches them to a draft release.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  linux:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, arch: x86_64 }
          - { runner: ubuntu-24.04-arm, arch: aarch64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      # An old glibc in the container lets the wheel run on old systems.
      - uses: PyO3/maturin-action@v1
        env:
          MEXCHECK_Z3: wheel
        with:
          manylinux: ${{ matrix.arch == 'x86_64' && '2_28' || '2_34' }}
          rust-toolchain: "1.95"
          docker-options: --env MEXCHECK_Z3
          args: --release --locked --out dist
      - run: python/try-wheel dist/*.whl
      - uses: actions/upload-artifact@v7
        with: { name: "wheel-linux-${{ matrix.arch }}", path: dist }
  macos:
    runs-on: macos-15
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      # Homebrew's z3 needs the system that it was built for.
      MACOSX_DEPLOYMENT_TARGET: "15.0"
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal
      - run: brew install z3 pkg-config
      - run: pipx run maturin build --release --locked --out dist
      - run: brew uninstall --ignore-dependencies z3
      - run: python/try-wheel dist/*.whl
      - uses: actions/upload-artifact@v7
        with: { name: wheel-macos-arm64, path: dist }
  extension:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: npm install && npm run package
        working-directory: editors/vscode
      - uses: actions/upload-artifact@v7
        with: { name: extension, path: editors/vscode/*.vsix }
  release:
    if: github.ref_type == 'tag'
    needs: [linux, macos, extension]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with: { path: dist, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
