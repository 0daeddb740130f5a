import { SingleBar } from 'cli-progress';

interface Progress {
  done: number;
  total: number;
  detail: string;
}

const READ_EVERY_MILLISECONDS = 500;
const LOGGED_EVERY_MILLISECONDS = 5000;

/** Shows a bar on standard error during the work. Into a file or a pipe it writes a line now and then instead. */
export async function withProgress<Result>(
  noun: string,
  read: () => Progress,
  work: () => Promise<Result>,
): Promise<Result> {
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
  const first = read();
  bar.start(first.total, first.done, { detail: first.detail });
  const timer = setInterval(() => {
    const { done, total, detail } = read();
    bar.setTotal(total);
    bar.update(done, { detail });
  }, READ_EVERY_MILLISECONDS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    bar.stop();
  }
}
