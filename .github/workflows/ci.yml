name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: '22.14'
          cache: npm
      - run: sudo apt-get update && sudo apt-get install --yes xfoil
      - run: .ci/run
        env:
          FOILWRIGHT_CHROMIUM: /usr/bin/google-chrome

  installers:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: '24'
          cache: npm
      - run: npm ci
      - run: npm run installers
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'

      # The deb brings XFOIL and the AppArmor profile that lets Electron keep its sandbox.
      - name: Run a campaign in the installed app
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install --yes ./dist/*.deb
          FOILWRIGHT_DESKTOP=/opt/Foilwright/foilwright xvfb-run --auto-servernum npx vitest run test/hosts/desktop
      - name: Run a campaign in the packaged app
        if: runner.os != 'Linux'
        run: npx vitest run test/hosts/desktop
        env:
          FOILWRIGHT_DESKTOP: ${{ runner.os == 'macOS' && 'dist/mac-arm64/Foilwright.app/Contents/MacOS/Foilwright' || 'dist/win-unpacked/Foilwright.exe' }}

      - name: Pack the npm tarball
        if: runner.os == 'Linux'
        run: npm pack --pack-destination dist
      - uses: actions/upload-artifact@v4
        with:
          name: foilwright-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.AppImage
            dist/*.deb
            dist/*.dmg
            dist/*.exe
            dist/*.tgz
