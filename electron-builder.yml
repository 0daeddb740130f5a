appId: app.foilwright.desktop
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
icon: resources/icons/icon.png
publish: null

# better-sqlite3's N-API prebuilds serve Electron as they are.
npmRebuild: false

files:
  - out/**
  - LICENSE
  - '!out/.built'
  - '!node_modules/better-sqlite3/{deps,src}/**'
  - '!node_modules/node-addon-api/**'
asarUnpack:
  - '**/*.node'

# Other programs load these, so they lie beside the asar, where src-main/paths.ts looks.
extraResources:
  - resources
  - xfoil

electronFuses:
  # XFOIL's watchdog runs on Electron's own Node.
  runAsNode: true
  # This also governs NODE_EXTRA_CA_CERTS. A packaged app ignores the NODE_OPTIONS that load code.
  enableNodeOptionsEnvironmentVariable: true
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  # Flipping a fuse breaks the signature, and macOS calls such an app damaged, with no way to open it.
  resetAdHocDarwinSignature: true

fileAssociations:
  - ext: foilwright
    name: Foilwright campaign
    description: Foilwright campaign
    mimeType: application/x-foilwright
  - ext: xo2
    name: Xoptfoil2 job
    description: Xoptfoil2 job
    mimeType: application/x-xoptfoil2
    role: Viewer
    rank: Alternate

linux:
  target: [AppImage, deb]
  category: Science;Engineering
  maintainer: The Foilwright authors
  syncDesktopName: true
appImage:
  # The default is --no-sandbox.
  executableArgs: []
deb:
  # Naming one dependency replaces the default list, so Electron's own follow it.
  depends:
    - xfoil
    # On Ubuntu 24.04 the old name alone can bring an OSS emulation, with which Electron does not start.
    - libasound2t64 | libasound2
    - libatspi2.0-0
    - libgbm1
    - libgtk-3-0
    - libnotify4
    - libnss3
    - libsecret-1-0
    - libuuid1
    - libxss1
    - libxtst6
    - xdg-utils

mac:
  target:
    - target: dmg
      arch: [arm64, x64]
  category: public.app-category.productivity

win:
  target: nsis
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
