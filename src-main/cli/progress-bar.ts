import { SingleBar } from 'cli-progress';

export interface ProgressBar {
  update(done: number, total: number, detail: string): void;
  stop(): void;
}

const LOGGED_EVERY_MILLISECONDS = 5000;

/** A bar on standard error. Into a file or a pipe it writes a line now and then instead. */
export function progressBar(noun: string, done: number, total: number): ProgressBar {
  const bar = new SingleBar({
    stream: process.stderr,
    format: `{bar} {value}/{total} ${noun}  {detail}`,
    barsize: 24,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    linewrap: true,
    noTTYOutput: true,
    notTTYSchedule: LOGGED_EVERY_MILLISECONDS,
    clearOnComplete: true,
  });
  bar.start(total, done, { detail: '' });
  return {
    update(value, newTotal, detail) {
      bar.setTotal(newTotal);
      bar.update(value, { detail });
    },
    stop: () => bar.stop(),
  };
}
