import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { safeStorage } from 'electron';
import type { KeyStore } from '../api/keys.ts';

const isLinux = process.platform === 'linux';

/**
 * Null where nothing would protect the text. When Linux's keyring does not answer, Chromium still
 * encrypts, but with a password that everyone knows. It marks such text with "v10".
 */
async function encrypted(text: string): Promise<Buffer | null> {
  const bytes = await safeStorage.encryptStringAsync(text).catch(() => null);
  return isLinux && bytes?.toString('latin1').startsWith('v10') ? null : bytes;
}

/**
 * Keeps the API key encrypted by the system's key store, and in memory alone where there is none.
 * That store may ask for a password, so it is left alone until there is a key to save or to read.
 */
export function systemKeyStore(folder: string): KeyStore {
  const file = join(folder, 'api-key.encrypted');
  const hasStore = !isLinux || safeStorage.getSelectedStorageBackend() !== 'basic_text';
  let held: Promise<string | null> | undefined;

  async function decrypt(): Promise<string> {
    const { result, shouldReEncrypt } = await safeStorage.decryptStringAsync(await readFile(file));
    if (shouldReEncrypt) await store.write(result);
    return result;
  }
  const store: KeyStore = {
    persistent: true,
    // With no file, or a key store that is locked or was reset, Settings asks for the key again.
    read: () => (held ??= decrypt().catch(() => null)),
    async write(key) {
      const bytes = key !== null && hasStore ? await encrypted(key) : null;
      if (bytes) await writeFile(file, bytes, { mode: 0o600 });
      else await rm(file, { force: true });
      held = Promise.resolve(key);
      store.persistent = bytes !== null;
    },
  };
  return store;
}
