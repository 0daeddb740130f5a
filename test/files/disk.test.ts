import { readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { loadSection } from '../../src-main/files/load-section.ts';
import { readTextFile, writeTextFile } from '../../src-main/files/text-file.ts';
import { safeFileName } from '../../src-shared/formats/file-name.ts';
import { seligText } from '../../src-shared/formats/selig.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { scratchFolder } from '../support/scratch.ts';

let folder: string;
beforeEach(() => {
  folder = scratchFolder();
});

test('writing makes folders, replaces the file and leaves nothing else', () => {
  const path = join(folder, 'new', 'note.txt');
  writeTextFile(path, 'first');
  writeTextFile(path, 'α');
  expect(readTextFile(path)).toBe('α');
  expect(readdirSync(join(folder, 'new'))).toEqual(['note.txt']);
});

test('faults name their cause', () => {
  const big = join(folder, 'big.dat');
  writeTextFile(big, '');
  truncateSync(big, 21 * 2 ** 20);
  expect(() => readTextFile(big)).toThrow('limit of 20 MB');
  expect(() => readTextFile(join(folder, 'lost.dat'))).toThrow('no such file');
  expect(() => readTextFile(folder)).toThrow('it is a folder');
  expect(() => writeTextFile(folder, '')).toThrow('it is a folder');
  expect(() => writeTextFile(join(big, 'inside.txt'), '')).toThrow('not a folder');
  expect(() => loadSection('naca662415')).toThrow('five-digit');
  expect(() => loadProblem('sailplane')).toThrow(
    'The examples are paper-benchmark, fin, flying-wing, glider, hydrofoil, propeller, turbine',
  );
});

test("a baseline's path starts from the problem file", () => {
  writeTextFile(join(folder, 'foils', 'root.dat'), seligText({ ...loadSection('NACA 2410'), name: 'Root' }));
  const path = join(folder, 'wing.yaml');
  writeTextFile(
    path,
    'shape: {family: cst, baseline: foils\\root.dat}\npoints: [{cl: 0.5, re: 4e5}]\nobjective: min-drag',
  );
  expect(designSpace(loadProblem(path)).baseline.name).toBe('Root');
});

test("the benchmark has the paper's designs", () => {
  expect(designSpace(loadProblem('Paper benchmark')).gridSize).toBe(3234);
});

test.each([
  ['NACA 6409, α 5°', 'NACA-6409-α-5.dat'],
  ['../a\\b:"c"\n', 'a-b-c.dat'],
  ['CON', 'CON-file.dat'],
  ['con.1 flap 2.5 up.', 'con-1-flap-2.5-up.dat'],
  ['COM1.5', 'COM1-file.5.dat'],
  ['???', 'untitled.dat'],
])('the file name for %j', (title, name) => {
  expect(safeFileName(title, 'dat')).toBe(name);
});
