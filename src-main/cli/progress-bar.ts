import { SingleBar } from 'cli-progress';
import { remark } from './output.ts';

interface Progress {
  done: number;
  total: number;
  detail: string;
  /** Said once: on a terminal as soon as it holds, and otherwise at the end if it still does. */
  notice?: string;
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
  let isNoticed = false;
  const timer = setInterval(() => {
    const { done, total, detail, notice } = read();
    if (notice && !isNoticed && process.stderr.isTTY) {
      bar.stop();
      remark(notice);
      isNoticed = true;
      bar.start(total, done, { detail });
    }
    bar.setTotal(total);
    bar.update(done, { detail });
  }, READ_EVERY_MILLISECONDS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    bar.stop();
    const { notice } = read();
    if (notice && !isNoticed) remark(notice);
  }
}
