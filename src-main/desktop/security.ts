import { app, session } from 'electron';
import { UserError } from '../../src-shared/errors.ts';

/** An AppImage's start script turns the sandbox off unasked where the system restricts it. */
export function requireSandbox(): void {
  if (app.commandLine.hasSwitch('no-sandbox')) {
    throw new UserError(
      "Foilwright does not run without Electron's sandbox. Where the system refuses it to an AppImage, as Ubuntu 24.04 does, install the .deb instead.",
      'unavailable',
    );
  }
  app.enableSandbox();
}

/** Pages stay on the app. Its hash routes are not navigations, so they are unaffected. */
export function confinePages(): void {
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.on('will-frame-navigate', (event) => {
      const isReload = event.isMainFrame && event.url === contents.getURL();
      if (!isReload) event.preventDefault();
    });
  });
}

/** Copy buttons may write to the clipboard; the page needs nothing else. */
export function denyPermissions(): void {
  const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  session.defaultSession.setPermissionCheckHandler((_contents, permission) => isAllowed(permission));
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(isAllowed(permission)),
  );
}
