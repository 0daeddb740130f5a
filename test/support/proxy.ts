import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './scratch.ts';

/** A proxy on loopback that records each tunnel asked of it, and leads them all to one loopback server. */
export async function proxyTo(url: string, login?: string) {
  const tunnels: (string | undefined)[] = [];
  const server = createServer().on('connect', (request, client) => {
    tunnels.push(request.url);
    if (login && request.headers['proxy-authorization'] !== `Basic ${btoa(login)}`)
      return client.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    client.write('HTTP/1.1 200 Connection established\r\n\r\n');
    pipeline(client, connect(Number(new URL(url).port), '127.0.0.1'), client, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, tunnels };
}

/** A self-signed certificate for loopback, and the file that holds it. */
export async function loopbackCertificate() {
  const cwd = scratchFolder();
  await execa({
    cwd,
  })`openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -days 1 -subj /CN=loopback -addext subjectAltName=IP:127.0.0.1`;
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => readFileSync(join(cwd, name), 'utf8'));
  return { key, cert, path: join(cwd, 'cert.pem') };
}
