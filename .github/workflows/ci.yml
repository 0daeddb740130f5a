name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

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

  # It spends money, so no pull request's code gets the key. A job's `if` cannot read a secret; a step's can.
  claude:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    env:
      HAS_KEY: ${{ secrets.FOILWRIGHT_LIVE_KEY != '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: '24'
          cache: npm
      - run: npm ci
        if: env.HAS_KEY == 'true'
      - name: Send each kind of request to the real service
        if: env.HAS_KEY == 'true'
        run: npm run live
        env:
          FOILWRIGHT_LIVE_KEY: ${{ secrets.FOILWRIGHT_LIVE_KEY }}
      - if: env.HAS_KEY != 'true'
        run: echo '::notice::Claude was not checked, as the secret FOILWRIGHT_LIVE_KEY is not set.'

  installers:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            targets: --linux
            app: /opt/Foilwright/foilwright
          - os: macos-latest
            targets: --mac dmg:arm64
            app: dist/mac-arm64/Foilwright.app/Contents/MacOS/Foilwright
          - os: macos-15-intel
            targets: --mac dmg:x64
            app: dist/mac/Foilwright.app/Contents/MacOS/Foilwright
          - os: windows-latest
            targets: --win
            app: dist/win-unpacked/Foilwright.exe
    name: installers (${{ matrix.os }})
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      FOILWRIGHT_DESKTOP: ${{ matrix.app }}
      XFOIL_SITE: https://web.mit.edu/drela/Public/web/xfoil
      NOTARIZE: ${{ startsWith(matrix.os, 'macos') && github.ref_type == 'tag' && secrets.MAC_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: '24'
          cache: npm
      - run: npm ci
      - run: npm run lint

      - name: Build the installers
        if: env.NOTARIZE != 'true'
        run: npm run installers -- ${{ matrix.targets }}
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'
      - name: Build the installers, signed and notarized
        if: env.NOTARIZE == 'true'
        run: npm run installers -- ${{ matrix.targets }} -c.forceCodeSigning=true
        env:
          CSC_LINK: ${{ secrets.MAC_CERTIFICATE }}
          CSC_KEY_PASSWORD: ${{ secrets.MAC_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
      - name: Check that macOS will not call the app damaged
        if: runner.os == 'macOS'
        run: codesign --verify --deep --strict dist/mac*/Foilwright.app

      # The deb brings XFOIL, and the AppArmor profile that lets Electron keep its sandbox.
      - name: Install the deb
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes ./dist/*.deb
      # Only the profile names it, so the app must find it as one started from Finder would.
      - name: Build XFOIL from its author's source
        if: runner.os == 'macOS'
        run: |
          brew install gcc libx11 pkgconf
          cd "$RUNNER_TEMP"
          curl --fail --location --retry 3 --remote-name "$XFOIL_SITE/xfoil6.99.tgz"
          shasum -a 256 --check <<< '5c0250643f52ce0e75d7338ae2504ce7907f2d49a30f921826717b8ac12ebe40  xfoil6.99.tgz'
          tar -xzf xfoil6.99.tgz
          PATH="$(brew --prefix gcc)/bin:$PATH" "$GITHUB_WORKSPACE/scripts/build-xfoil.sh" Xfoil built
          echo "export PATH=\"$PWD/built:\$PATH\"" | tee -a ~/.bash_profile ~/.zprofile
      - name: Fetch the author's build of XFOIL
        if: runner.os == 'Windows'
        run: |
          cd "$RUNNER_TEMP"
          curl --fail --location --retry 3 --remote-name "$XFOIL_SITE/XFOIL6.99.zip"
          sha256sum --check <<< 'e13e8fe5cc38d8ac2626e9d3b17643bdcfaa63791619f042afdaa7cd103bcb08  XFOIL6.99.zip'
          7z e XFOIL6.99.zip -oxfoil -r xfoil.exe
          cygpath --windows "$PWD/xfoil" >> "$GITHUB_PATH"

      - name: Run a campaign on XFOIL in the packaged app
        run: |
          unset TERM
          ${{ runner.os == 'Linux' && 'xvfb-run --auto-servernum' || '' }} npx vitest run test/hosts/desktop.test.ts

      - name: Pack the npm tarball
        if: runner.os == 'Linux'
        run: npm pack --pack-destination dist
      - uses: actions/upload-artifact@v4
        with:
          name: foilwright-${{ matrix.os }}
          if-no-files-found: error
          path: |
            dist/*.AppImage
            dist/*.deb
            dist/*.dmg
            dist/*.exe
            dist/*.tgz
