import { expect, test } from 'vitest';
import { builtinAdvisor } from '../../src-main/advisor/builtin.ts';
import type { Survey } from '../../src-shared/campaign/forecast.ts';
import type { Knowledge } from '../../src-shared/campaign/observation.ts';
import { formatObjective } from '../../src-shared/format.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { belief, benchmark, consult, glider, knowledge } from './fixtures.ts';

const estimate = { mean: 131.26, sd: 7.44 };
const survey: Survey = {
  region: { m: { min: 5, max: 6 }, alpha: { min: 5, max: 7, only: [5, 7] } },
  mostPromising: {
    design: { m: 6, p: 3, t: 10, alpha: 5 },
    origin: 'ei',
    surrogate: estimate,
    advisor: null,
    blended: estimate,
    feasibility: 1,
    improvement: 4,
  },
  effects: [
    { axis: 'm', importance: 0.6, peak: 6 },
    { axis: 't', importance: 0.35, peak: 10 },
    { axis: 'p', importance: 0.05, peak: 2 },
  ],
  usesPrior: false,
};

const advise = (known: Knowledge) => builtinAdvisor.advise(consult(known, { survey: async () => survey }));

test('says what is best, what matters, what is untested and what to try', async () => {
  const known = knowledge(benchmark, 5);
  for (const observation of known.observations) Object.assign(observation.design, { m: 2, t: 14 });
  const { index, design, outcome } = known.observations[Number(known.best)];
  const { hypothesis, ...rest } = await advise(known);
  expect(rest).toMatchObject({ advisor: 'builtin', model: null, region: survey.region });
  expect(rest.cites[0]).toBe(index);
  const label = designSpace(benchmark).label(design);
  expect(hypothesis).toContain(`#${index + 1}, with L/D ${formatObjective(outcome.objective)}: ${label}`);
  expect(hypothesis).toMatch(
    /Camber \(60 %.*up from 2.*towards 6.*end of its range.*Thickness.*down from 14/,
  );
  expect(hypothesis).not.toContain('(5 %');
  expect(hypothesis).toContain('untested: camber above 2');
  expect(hypothesis).toContain('no trustworthy result for design #3');
  expect(hypothesis).toMatch(/camber 5 to 6.*5.0 or 7.0°.*NACA 6310.*predicted at L\/D 131.3 ± 7.4/);
  expect(await builtinAdvisor.predict(consult(known), belief, [design])).toBeNull();
});

test('names the limits that bind and that rule designs out', async () => {
  const { hypothesis, cites } = await builtinAdvisor.advise(consult(knowledge(glider, 12)));
  expect(hypothesis).toMatch(/a section with thickness \d/);
  expect(hypothesis).toContain('CM at cruise (-0.079 against -0.08)');
  expect(hypothesis).toContain('ruled out 2 designs, most recently #11');
  expect(cites).toContain(10);
});

test('claims no trend that the evidence does not bear', async () => {
  expect((await advise(knowledge(benchmark, 2))).hypothesis).toContain('too few results to show a trend');
  expect((await advise(knowledge(benchmark, 5))).hypothesis).toContain('camber matters most');
  const effects = survey.effects.map((effect) => ({ ...effect, importance: 1 / 3 }));
  const even = consult(knowledge(benchmark, 5), { survey: async () => ({ ...survey, effects }) });
  expect((await builtinAdvisor.advise(even)).hypothesis).toContain('no one parameter dominates');
});

test('invents no best design when there is none', async () => {
  const known = knowledge(benchmark, 3);
  for (const observations of [[], known.observations.slice(2)]) {
    const { hypothesis } = await advise({ ...known, observations, best: null });
    expect(hypothesis).toMatch(/^No design has/);
    expect(hypothesis).not.toMatch(/NaN|undefined|–/);
  }
});
