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

# `runAsNode` stays on: XFOIL's watchdog runs on Electron's own Node.
electronFuses:
  enableNodeOptionsEnvironmentVariable: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  resetAdHocDarwinSignature: true

fileAssociations:
  - ext: foilwright
    name: Foilwright campaign
    description: Foilwright campaign
    mimeType: application/x-foilwright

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
    - libasound2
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
  target: dmg
  category: public.app-category.productivity

win:
  target: nsis
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
