# A tag such as v0.1.0 publishes the wheels and the npm packages, and makes a draft release with the two programs for
# each system.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  archives:
    strategy:
      matrix:
        include: &platforms
          # An older Ubuntu, since a program needs a C library at least as new as the one that it was built with.
          - {target: x86_64-unknown-linux-gnu, runner: ubuntu-22.04}
          - {target: aarch64-unknown-linux-gnu, runner: ubuntu-22.04-arm}
          - {target: aarch64-apple-darwin, runner: macos-latest}
          - {target: x86_64-apple-darwin, runner: macos-15-intel}
          - {target: x86_64-pc-windows-msvc, runner: windows-latest, suffix: .exe}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    env:
      TARGET: ${{ matrix.target }}
      SUFFIX: ${{ matrix.suffix }}
    steps:
      # The packs are embedded as they are checked out.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: cargo build --locked --profile dist --target "$TARGET"
      - name: Try the programs, and pack them
        run: |
          name="pagelens-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name" archives
          cp -R "target/$TARGET/dist/"{pagelens,rules}"$SUFFIX" CHANGELOG.md LICENSE README.md docs "$name"
          test "$("$name/pagelens" --version)" = "pagelens ${GITHUB_REF_NAME#v}"
          "$name/pagelens" map examples/jacket.html | grep 'Price: 89.00 EUR'
          "$name/rules" check --strict
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "archives/$name.zip" "$name"
          else
            tar -czf "archives/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: archive-${{ matrix.target }}
          path: archives/
          if-no-files-found: error

  prepare:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Name the owner, whom the MCP registry looks for in each package
        run: |
          sed -i "s|io.github.pagelens/|io.github.$GITHUB_REPOSITORY_OWNER/|" \
            packaging/{README.md,server.json,npm/package.json}
      - run: packaging/prepare
      - run: cp packaging/server.json target/packaging
      - uses: actions/upload-artifact@v7
        with:
          name: prepared
          path: |
            target/packaging/python
            target/packaging/npm
            target/packaging/server.json

  wheels:
    needs: prepare
    strategy:
      matrix:
        include: *platforms
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          name: prepared
          path: target/packaging
      # An artifact keeps no permissions.
      - run: chmod +x target/packaging/python/data/scripts/rules
      - uses: PyO3/maturin-action@v1
        with:
          maturin-version: v1.17.3
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          target: ${{ matrix.target }}
          manylinux: "2_28"
          working-directory: target/packaging/python
          args: --profile dist --out ../../packages
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Try the wheel
        run: |
          pip install --no-index --find-links target/packages pagelens
          test "$(pagelens --version)" = "pagelens ${GITHUB_REF_NAME#v}"
          python -c 'import pagelens; assert pagelens.map("<title>Tea</title>")["title"] == "Tea"'
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.target }}
          path: target/packages/
          if-no-files-found: error

  pypi:
    needs: [ci, archives, wheels]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: wheel-*
          merge-multiple: true
          path: dist
      - uses: pypa/gh-action-pypi-publish@release/v1

  npm:
    needs: [ci, archives, wheels]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          name: prepared
          path: target/packaging
      - uses: actions/download-artifact@v8
        with:
          pattern: wheel-*
          merge-multiple: true
          path: target/packages
      # Trusted publishing takes npm 11.5.1 or later, and a package that names its repository.
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: python3 packaging/pack_npm.py "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      # For a first release, which has to be published by hand.
      - uses: actions/upload-artifact@v7
        with:
          name: npm
          path: target/packages/*.tgz
      - name: Publish the programs, and then the package that depends on them
        working-directory: target/packages
        run: |
          tag=latest
          [[ $GITHUB_REF_NAME != *-* ]] || tag=next
          for package in ./pagelens-[a-z]*.tgz ./pagelens-[0-9]*.tgz; do
            npm publish "$package" --access public --tag "$tag"
          done

  draft:
    needs: [ci, archives, prepare]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: archive-*
          merge-multiple: true
      - uses: actions/download-artifact@v8
        with:
          name: prepared
          path: prepared
      - run: sha256sum pagelens-* >SHA256SUMS
      - run: >-
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
          pagelens-* SHA256SUMS prepared/server.json
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
