import { useInterval } from '@mantine/hooks';
import type { Loaded } from '../api.ts';

/** Loads again at an interval, except while a load is under way or the page is hidden. */
export function useRefresh(
  { loading, reload }: Pick<Loaded<unknown>, 'loading' | 'reload'>,
  milliseconds: number,
  wanted = true,
): void {
  useInterval(() => wanted && !loading && !document.hidden && reload(), milliseconds, { autoInvoke: true });
}
