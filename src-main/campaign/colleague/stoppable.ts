import type { OptimizerPort } from '../../optimizer/contract.ts';

/** A fit or a climb cannot be interrupted, but it writes nothing, so Stop need not wait for its answer. */
export function untilStopped(optimizer: OptimizerPort, signal: AbortSignal): OptimizerPort {
  async function ask(name: keyof OptimizerPort, ...terms: unknown[]): Promise<unknown> {
    signal.throwIfAborted();
    const stopped = Promise.withResolvers<never>();
    const stop = (): void => stopped.reject(signal.reason);
    signal.addEventListener('abort', stop);
    try {
      return await Promise.race([Reflect.apply(optimizer[name], optimizer, terms), stopped.promise]);
    } finally {
      signal.removeEventListener('abort', stop);
    }
  }
  return new Proxy({} as OptimizerPort, { get: (_, name: keyof OptimizerPort) => ask.bind(null, name) });
}
