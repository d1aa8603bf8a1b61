name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the crate's version
        run: |
          if ! grep --quiet --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml; then
            echo "::error file=Cargo.toml::The crate's version isn't that of the tag $GITHUB_REF_NAME."
            exit 1
          fi

  tests:
    needs: version
    uses: ./.github/workflows/ci.yml

  binary:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        include:
          # Debian 12's C library is older than the runner's, so these run on more systems.
          - { platform: linux-x86_64, runner: ubuntu-24.04, container: "rust:1-bookworm" }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, container: "rust:1-bookworm" }
          - { platform: macos-x86_64, runner: macos-15-intel }
          - { platform: macos-arm64, runner: macos-15 }
          # Linked statically, it needs no Visual C++ runtime.
          - { platform: windows-x86_64, runner: windows-2025, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    env:
      NAME: runeboard-${{ github.ref_name }}-${{ matrix.platform }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
      - if: ${{ !matrix.container }}
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          rustup default stable
      - run: cargo build --release --locked
      - name: Try it
        run: |
          target/release/runeboard lookup --demo '* killer=Sigmund s=crace' | tee lookup.txt
          grep --quiet Minotaur lookup.txt
      - name: Pack it
        run: |
          mkdir "$NAME" packed
          cp -R README.md CHANGELOG.md LICENSE .env.example docs "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/release/runeboard.exe "$NAME"
            7z a "packed/$NAME.zip" "$NAME"
          else
            cp target/release/runeboard "$NAME"
            tar -czf "packed/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: packed/*
          if-no-files-found: error

  # Nothing is published until the tests have passed and every binary is built.
  image:
    needs: [tests, binary]
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v4
      - name: Build it
        run: |
          docker build --tag runeboard \
            --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" .
      - name: Try it
        run: docker run --rm runeboard lookup --demo '* killer=Sigmund s=crace'
      - name: Push it
        env:
          TOKEN: ${{ github.token }}
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          # An image's name must be in lower case.
          image=ghcr.io/${GITHUB_REPOSITORY,,}
          for tag in "${GITHUB_REF_NAME#v}" latest; do
            docker tag runeboard "$image:$tag"
            docker push "$image:$tag"
          done

  release:
    needs: image
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum runeboard-* >SHA256SUMS
          changelog=$GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME/CHANGELOG.md
          gh release create "$GITHUB_REF_NAME" runeboard-* SHA256SUMS --verify-tag \
            --notes "[The changelog]($changelog) has what is new, and the steps to upgrade."
