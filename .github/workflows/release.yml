# Pushing the tag vVERSION builds and checks the packages, and attaches them to a release.
name: release
on:
  push:
    tags: ['v*']
permissions:
  contents: read

jobs:
  packages:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Match the tag with the version and the changelog
        run: |
          version=$(PYTHONPATH=scripts python3 -m distribution.project version)
          test "$GITHUB_REF_NAME" = "v$version"
          grep -qxF "## $version" CHANGELOG.md
      # The runner has conda, which takes the toolchain from conda-forge.
      - run: scripts/package
      - run: scripts/check-packages
      - id: wheel
        run: echo "path=$(echo dist/*.whl)" >> "$GITHUB_OUTPUT"
      - name: Lint a repaired program with the action
        uses: ./
        with:
          wheel: ${{ steps.wheel.outputs.path }}
          paths: test/fixes/add-slot-address/fixed.cu
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist/cuda*

  deb:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: scripts/build
      - run: apt-get install -y --no-install-recommends dpkg-dev file
      - run: cpack --config build/CPackConfig.cmake -B build/packages
      - uses: actions/upload-artifact@v4
        with:
          name: deb
          path: build/packages/*.deb

  release:
    needs: [packages, deb]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: sha256sum cuda* > SHA256SUMS
        working-directory: dist
      - run: |
          sed -n "/^## ${GITHUB_REF_NAME#v}\$/,/^## /{/^## /!p}" CHANGELOG.md > notes.md
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file notes.md dist/*
        env:
          GH_TOKEN: ${{ github.token }}
