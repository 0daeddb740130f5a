import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { hasDisplay } from '../../../bin/launcher/electron.js';
import { messageOf } from '../../../src-shared/errors.ts';
import { openEngine } from '../../api/engine.ts';
import { userEnvironment } from '../../evaluation/process/environment.ts';
import { workerPath } from '../../paths.ts';
import { interruption } from '../interruption.ts';
import { type RunningServer, startServer } from '../server.ts';

/** Serves the app to a browser until the process is asked to end. */
export async function serve({ port, open }: { port?: number; open?: boolean }): Promise<void> {
  const interrupted = once(interruption(), 'abort');
  const engine = openEngine();
  try {
    const server = await startServer(engine, port);
    announce(server);
    if (open && hasDisplay()) await openBrowser(server.singleUseAddress());
    await interrupted;
    await server.close();
  } finally {
    await engine.close();
  }
}

function announce({ address }: RunningServer): void {
  console.error('Foilwright is running. Open this address, and press Ctrl-C here to stop:');
  console.log(address);
  if (hasDisplay()) return;
  const { host, port } = new URL(address);
  console.error(`From another computer, first run there: ssh -N -L ${port}:${host} USER@THIS-MACHINE`);
}

/** `open` passes on the environment that it finds, so it runs in a thread whose own lacks the API key. */
async function openBrowser(address: string): Promise<void> {
  try {
    await once(
      new Worker(workerPath('browser-worker'), { workerData: address, env: userEnvironment() }),
      'exit',
    );
  } catch (error) {
    console.error(`No browser could be started (${messageOf(error)}). Open the address by hand.`);
  }
}
