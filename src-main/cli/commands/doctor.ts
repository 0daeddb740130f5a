import { type Check, checkEachPart } from '../checks.ts';
import { type OutputOptions, print } from '../output.ts';

/** Exits non-zero only for a fault. A part that Foilwright can do without is a note. */
export async function doctor(options: OutputOptions): Promise<void> {
  const checks = await checkEachPart();
  const ok = checks.every(({ status }) => status !== 'fault');
  const verdict = ok ? 'Foilwright is ready.' : 'Mend each fault above, then run doctor again.';
  print(options, { ok, checks }, () => [...checks.map(describe), '', verdict].join('\n'));
  if (!ok) process.exitCode = 1;
}

function describe({ status, part, detail }: Check): string {
  return `${status.padEnd(7)}${part.padEnd(12)}${detail}`;
}
