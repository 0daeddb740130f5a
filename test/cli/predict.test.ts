import { expect, test } from 'vitest';
import { bundledPrior } from '../../src-main/optimizer/prior/bundled.ts';
import { runCli } from '../support/app.ts';

const predict = (...args: string[]) =>
  runCli(['analyze', 'naca6409', '--re', '1e6', '--ncrit', '5', '--predict', ...args], {
    FOILWRIGHT_XFOIL: '/no/such/xfoil',
  });

test("analyze --predict comes near XFOIL's check value with no XFOIL, and says how near", async () => {
  const { stdout, stderr } = await predict('--alpha', '5', '--stall', '--json');
  const { points, ...rest } = JSON.parse(stdout);
  expect(rest, stderr).toMatchObject({ solverRuns: 0, priorVersion: bundledPrior().version });
  const [point] = points;
  expect(point).toMatchObject({ status: 'predicted', alpha: 5, spread: { alpha: 0 } });
  for (const [name, solved] of Object.entries({ cl: 1.2294, cd: 0.00833, cm: -0.1511 })) {
    expect(Math.abs(point[name] - solved), name).toBeLessThan(4 * point.spread[name]);
    expect(point.spread[name], name).toBeLessThan(0.05 * Math.abs(solved));
  }
  expect(point.clMax).toBeGreaterThan(point.cl);
  expect(point.spread.stallAlpha).toBeGreaterThan(0);
});

test('its table marks every row, and gives no drag for a lift that cannot be reached', async () => {
  const [title, , reached, beyond] = (await predict('--cl', '1,2.5')).stdout.split('\n');
  expect(title).toContain('predicted with no XFOIL run');
  expect(reached).toMatch(/1\.0000 +0\.00\d+ ± 0\.000\d+ .* predicted$/);
  expect(beyond).toMatch(/– +2\.5000 +– .* predicted: the section stalls first, at about CL 1\.\d\d$/);
});

test('it says when the flow is outside its training, and refuses what only XFOIL can give', async () => {
  expect((await predict('--alpha', '2', '--mach', '0.8')).stdout).toContain('predicted: outside the range');
  expect(await predict('--alpha', '2', '--flow')).toMatchObject({
    failed: true,
    stderr: expect.stringContaining('--flow'),
  });
});
