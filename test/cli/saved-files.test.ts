import { linkSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { nacaByName } from '../../src-shared/airfoil/naca.ts';
import { seligText } from '../../src-shared/formats/selig.ts';
import { runCli } from '../support/app.ts';
import { scratchFolder } from '../support/scratch.ts';

function desk(files: Record<string, string>) {
  const folder = scratchFolder();
  const at = (name: string) => join(folder, name);
  const text = (name: string) => readFileSync(at(name), 'utf8');
  for (const [name, content] of Object.entries(files)) writeFileSync(at(name), content);
  const fw = (...args: string[]) => runCli(args, { FOILWRIGHT_HOME: at('home') });
  async function succeeds(...args: string[]) {
    const result = await fw(...args);
    expect(result.exitCode, result.stderr).toBe(0);
    return result;
  }
  /** The last argument is the file. */
  async function keeps(reason: string, ...args: string[]) {
    const path = args[args.length - 1];
    const before = readFileSync(path, 'utf8');
    expect(await fw(...args)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(reason) });
    expect(readFileSync(path, 'utf8')).toBe(before);
  }
  return { at, text, succeeds, keeps };
}

const TUNNEL = `name: Tunnel
shape: {family: naca4, m: {min: 0, max: 6}, p: 4, t: {min: 9, max: 15}, baseline: root.dat}
points: [{alpha: 3, re: 3e5}]
objective: max-lift-to-drag
evaluator: manual
budget: {initial: 2, iterations: 0}`;
const ROOT = seligText(nacaByName('naca2410')).replace('\n', ', as built\n\n');

test('inputs are kept, before a run and in later commands, by whatever way they are named', async () => {
  const { at, succeeds, keeps } = desk({ 'job.yaml': TUNNEL, 'root.dat': ROOT, 'notes.txt': 'Foam core.' });
  const run = ['run', at('job.yaml'), '--notes', at('notes.txt'), '--save-best'];
  await keeps('input', ...run, at('root.dat'));
  expect((await succeeds('list', '--json')).stdout).toBe('[]');
  expect((await succeeds(...run, at('best.dat'))).stderr).toContain('no best yet');

  writeFileSync(at('notes.txt'), 'Foam core, and since then a spar.');
  symlinkSync(at('notes.txt'), at('soft.txt'));
  linkSync(at('notes.txt'), at('hard.txt'));
  renameSync(at('root.dat'), at('moved.dat'));
  await Promise.all([
    keeps('input', 'report', 'Tunnel', '--out', at('soft.txt')),
    keeps('input', 'export', 'Tunnel', '--out', relative('.', at('hard.txt'))),
    keeps('input', 'save', 'Tunnel', '--design', '1', '--section', at('moved.dat')),
    keeps('problem file', 'resume', 'Tunnel', '--save-best', at('job.yaml')),
  ]);
  for (const design of ['1', '2'])
    await succeeds('save', 'Tunnel', '--design', design, '--section', at('root.dat'));
});

test('measurements are kept, and our own outputs are replaced', async () => {
  const { at, text, succeeds, keeps } = desk({ 'job.yaml': TUNNEL, 'root.dat': ROOT });
  await succeeds('run', at('job.yaml'));
  await succeeds('save', 'Tunnel', '--sheet', at('a.csv'), '--history', at('history.csv'));
  const enter = (name: string, cd: string) => {
    writeFileSync(at(name), `design,cl,cd,cm\n1,0.7,${cd},-0.05\n`);
    return succeeds('resume', 'Tunnel', '--results', at(name));
  };
  await enter('first.csv', '0.011');
  await succeeds('save', 'Tunnel', '--sheet', at('a.csv'), '--history', at('history.csv'));
  await succeeds('export', 'Tunnel', '--out', at('tunnel.foilwright'));
  await enter('corrected.csv', '0.012');
  await succeeds('export', 'Tunnel', '--out', at('tunnel.foilwright'));
  await succeeds('run', at('job.yaml'), '--name', 'Other');
  await succeeds('save', 'Tunnel', '--history', at('history.csv'));
  expect(text('history.csv')).toContain('0.012');

  writeFileSync(at('typed.csv'), text('history.csv').replace(',0.012,', ',0.0123,'));
  await Promise.all([
    keeps('measurements', 'save', 'Tunnel', '--history', at('new.csv'), '--sheet', at('first.csv')),
    keeps('measurements', 'save', 'Tunnel', '--sheet', at('history.csv')),
    keeps('measurements', 'export', 'Other', '--out', at('tunnel.foilwright')),
    keeps('measurements', 'save', 'Tunnel', '--history', at('typed.csv')),
  ]);
  expect(() => text('new.csv')).toThrow('ENOENT');
});

test('a section and its polar agree in name and shape, and the section solves alike again', async () => {
  const name = 'A thermal duration glider with a very long name, second wing';
  const { at, text, succeeds } = desk({
    'job.yaml': `name: ${name}
shape: {family: naca4, m: 2, p: 4, t: {min: 10, max: 12}, flap: {hinge: 0.7}}
points: [{name: Float, alpha: 2, re: 4e5, flap: 7.5}, {name: Cruise, alpha: 1, re: 4e5, flap: 0}]
objective: min-drag
budget: {initial: 1, iterations: 0}`,
  });
  const { best } = JSON.parse(
    (await succeeds('run', at('job.yaml'), '--json', '--save-best', at('neutral.dat'))).stdout,
  );
  const title = (file: string) => text(file).split('\n')[0];
  const foilOf = (file: string) =>
    text(file)
      .match(/polar for: (.*)/)?.[1]
      .trim();

  await succeeds('save', name, '--section', at('a.dat'), '--polar', at('a.pol'));
  expect(title('a.dat')).toMatch(/^A thermal.* 1 Float flap 7\.5 down$/);
  expect(foilOf('a.pol')).toBe(title('a.dat'));
  const again = await succeeds('analyze', at('a.dat'), '--re', '4e5', '--alpha', '2', '--json');
  const [{ cl, cd }] = JSON.parse(again.stdout).points;
  expect(best.points[0]).toMatchObject({ cl: expect.closeTo(cl, 3), cd: expect.closeTo(cd, 4) });

  await succeeds('save', name, '--point', 'Cruise', '--polar', at('a.pol'));
  expect(foilOf('a.pol')).toBe(title('neutral.dat'));
});
