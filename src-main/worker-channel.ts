import type { MessagePort, Worker } from 'node:worker_threads';
import type { ChannelOptions } from 'birpc';

const NO_TIMEOUT = -1;

/** Either end of the calls between a thread and its parent. */
export function channelTo(port: Worker | MessagePort | null): ChannelOptions & { timeout: number } {
  return {
    post: (message) => port?.postMessage(message),
    on: (listener) => port?.on('message', listener),
    timeout: NO_TIMEOUT,
  };
}
