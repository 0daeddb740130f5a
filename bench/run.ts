import { globSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import type { Benchmark, BenchRow } from './row.ts';

const { values, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: { shared: { type: 'string', default: join(import.meta.dirname, '..', '..', 'shared') } },
});

function line({ name, measured, target, met }: BenchRow): string {
  const verdict = met === undefined ? '' : met ? 'met' : 'MISSED';
  return `| ${name} | ${measured} | ${target ?? ''} | ${verdict} |`;
}

const files = globSync('**/*.bench.ts', { cwd: import.meta.dirname })
  .map((file) => file.replaceAll(sep, '/'))
  .filter((file) => filters.length === 0 || filters.some((filter) => file.includes(filter)))
  .sort();
if (files.length === 0) throw new Error(`No benchmark's path contains ${filters.join(' or ')}.`);

console.log(`${cpus()[0].model.trim()}, ${availableParallelism()} cores, Node ${process.versions.node}`);
for (const file of files) {
  const { run }: { run: Benchmark } = await import(pathToFileURL(join(import.meta.dirname, file)).href);
  console.log(`\n## ${file}\n\n| figure | measured | target | |\n| --- | --- | --- | --- |`);
  const rows = await run({ shared: resolve(values.shared) });
  for (const row of rows) console.log(line(row));
  if (rows.some(({ met }) => met === false)) process.exitCode = 1;
}
