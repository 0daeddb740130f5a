import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { safeStorage } from 'electron';
import type { KeyStore } from '../api/keys.ts';

/**
 * Where Linux has no keyring, or the chosen one does not answer, Chromium still encrypts, but with a
 * password that everyone knows. It marks such text with "v10".
 */
async function canKeepSecrets(): Promise<boolean> {
  if (!(await safeStorage.isAsyncEncryptionAvailable())) return false;
  if (process.platform !== 'linux') return true;
  if (safeStorage.getSelectedStorageBackend() === 'basic_text') return false;
  return safeStorage.encryptStringAsync('probe').then(
    (sample) => !sample.toString('latin1').startsWith('v10'),
    () => false,
  );
}

/** Keeps the API key encrypted by the system's key store. Without such a store, nothing goes to disk. */
export async function systemKeyStore(folder: string): Promise<KeyStore | undefined> {
  if (!(await canKeepSecrets())) return undefined;

  const file = join(folder, 'api-key.encrypted');
  async function write(key: string | null): Promise<void> {
    if (key === null) await rm(file, { force: true });
    else await writeFile(file, await safeStorage.encryptStringAsync(key), { mode: 0o600 });
  }
  async function decrypt(): Promise<string> {
    const { result, shouldReEncrypt } = await safeStorage.decryptStringAsync(await readFile(file));
    if (shouldReEncrypt) await write(result);
    return result;
  }
  // With no file, or a key store that is locked or was reset, Settings asks for the key again.
  return { persistent: true, read: () => decrypt().catch(() => null), write };
}
