import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { saveFiles } from '../../src-main/files/save-files.ts';
import { scratchFolder } from '../support/scratch.ts';

function replace(present: string | Buffer): string {
  const path = join(scratchFolder(), 'table.csv');
  writeFileSync(path, present);
  saveFiles([{ path, text: 'new' }]);
  return readFileSync(path, 'utf8');
}

const SHEET = 'design,re1,alpha1,cl1,cd1,cm1,re2,alpha2,cl2,cd2,cm2\n';

test.each([
  ['a filled-in sheet', `${SHEET}1,3e5,2,0.5,0.011,-0.05,3e5,4,,,\n`],
  ['a sheet with only an angle so far', `${SHEET}1,3e5,2,0.5,,,3e5,4,,,\n`],
  ['a run that failed', 'design,alpha,cl,cd,cm\n1,2,failed\n'],
  ['a German spreadsheet', 'Messung 7;;\r\nalpha [°];C_L;C_D\r\n2;0,51;0,011\r\n'],
  ['a tunnel log', '# run 12\n# alpha (deg)   Cl   Cd\n  2.0   0.51  0.011\n'],
  ['named points', 'm\tt\tCD Cruise\tCL Cruise\n2\t12\t0.011\t0.5\n'],
  ['a typing error', 'm,t,cl,cd\n2,12,0,5,0.011,x\n'],
  ['a row added to a history', 'design,source,cl,cd\n1,xfoil,0.5,0.01\n,,0.6,0.012\n'],
  ['UTF-16', Buffer.from('\uFEFFalpha\tcl\tcd\n2\t0.5\t0.01\n', 'utf16le')],
  ['a workbook', 'PK\u0003\u0004\0\0'],
])('%s is kept', (_, present) => {
  expect(() => replace(present)).toThrow('measurements');
});

test.each([
  ['a blank sheet', `${SHEET}1,3e5,,0.5,,,3e5,4,,,\n`],
  ['a computed history', 'design,source,cl,cd\n1,xfoil,0.5,0.01\n'],
  ['a section whose title speaks of drag', 'Low CD at high CL 3\n1.0 0.0\n0.5 0.06\n'],
  ['a polar', '\n XFOIL\n\n Calculated polar for: A\n\n alpha CL CD\n 2.0 0.5 0.01\n'],
  ["a study's runs", 'method,seed,rerun,status,best_alpha1,best_alpha2\nGP,0,0,finished,2.5,6\n'],
  ['a report', '<!doctype html>\nalpha CL CD\n2 0.5 0.01'],
  ['other text', 'To do: measure lift and drag.\nThen fly.'],
])('%s is replaced', (_, present) => {
  expect(replace(present)).toBe('new');
});

test('two outputs cannot share a file', () => {
  const folder = scratchFolder();
  const files = [join(folder, 'a.txt'), `${folder}/./a.txt`].map((path) => ({ path, text: path }));
  expect(() => saveFiles(files)).toThrow('named for two');
});
