import { copyFileSync, existsSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { nacaByName } from '../../src-shared/airfoil/naca.ts';
import { parseProblem } from '../../src-shared/problem/parse.ts';
import { checkout, launcher } from '../support/app.ts';
import { claudeForTest } from '../support/claude.ts';
import { scratchFolder } from '../support/scratch.ts';

const pages = globSync(['README.md', 'docs/*.md'], { cwd: checkout }).map((path) =>
  path.replaceAll('\\', '/'),
);
const textOf = (page) => readFileSync(join(checkout, page), 'utf8');
const blocksOf = (page, language) =>
  [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, 'gms'))].map(
    ([, block]) => block,
  );

/** Every command that ends by itself: the app and `serve` have tests of their own. */
function commandsOf(page) {
  return blocksOf(page, 'sh')
    .flatMap((block) => block.split('\n'))
    .map((line) => /^(?:bin\/foilwright\.js|foilwright) (?!serve)([a-z][^#]*)/.exec(line)?.[1])
    .filter(Boolean)
    .map((line) => [...line.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word));
}

test.each(pages.filter((page) => commandsOf(page).length > 0))(
  'the commands of %s run, in order',
  async (page) => {
    const cwd = scratchFolder();
    const [study] = blocksOf(page, 'yaml').filter((block) => 'methods' in parse(block));
    if (study) writeFileSync(join(cwd, 'mine.yaml'), study);
    copyFileSync(join(checkout, 'resources', 'examples', 'glider.yaml'), join(cwd, 'glider.yaml'));
    const env = { FOILWRIGHT_HOME: join(cwd, 'home'), ANTHROPIC_API_KEY: undefined };
    for (const args of commandsOf(page)) {
      // The documented study calls Claude, so it is read and costed but not run.
      const sparing = args.includes('mine.yaml') ? ['--estimate'] : [];
      const { exitCode, stderr } = await execa(process.execPath, [launcher, ...args, ...sparing], {
        cwd,
        env: args[0] === 'draft' ? { ...env, ...(await claudeForTest()).env } : env,
        reject: false,
      });
      expect(exitCode, `foilwright ${args.join(' ')}\n${stderr}`).toBe(0);
    }
  },
);

test('every documented problem, or part of one, is valid', () => {
  const whole = {
    shape: { family: 'cst', baseline: 'naca2412' },
    points: [{ cl: 0.5, re: 4e5 }],
    objective: 'min-drag',
  };
  const problems = pages.flatMap((page) =>
    blocksOf(page, 'yaml')
      .filter((block) => !('methods' in parse(block)))
      .map((block) => {
        const lacking = Object.entries(whole).filter(([key]) => !(key in parse(block)));
        const text = lacking.length > 0 ? block + stringify(Object.fromEntries(lacking)) : block;
        return parseProblem(text, page, () => nacaByName('naca2409'));
      }),
  );
  expect(problems.length).toBeGreaterThan(5);
});

test('every link and picture in the docs leads to a file', () => {
  const broken = pages.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)]
      .filter(([, target]) => !existsSync(join(checkout, dirname(page), target)))
      .map(([, target]) => `${page}: ${target}`),
  );
  expect(broken).toEqual([]);
});
