import { csvFormat, csvParse } from 'd3-dsv';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CampaignLog } from '../../src-main/campaign/log.ts';
import { takeResults } from '../../src-main/campaign/results.ts';
import { startsChosen } from '../../src-main/campaign/starts.ts';
import { methodSchema } from '../../src-shared/campaign/method.ts';
import { restingStatus } from '../../src-shared/campaign/progress.ts';
import { historyCsv } from '../../src-shared/formats/history-csv.ts';
import { readCampaignResults, readResultsCsv } from '../../src-shared/formats/results-csv.ts';
import { blankSheet } from '../../src-shared/formats/results-sheet.ts';
import { problemSchema } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';

const NACA = { family: 'naca4', m: { min: 1, max: 5 }, p: 3, t: { min: 10, max: 16 } };
const STARTS = [
  { m: 1, t: 10 },
  { m: 3, t: 13 },
  { m: 4, t: 15 },
];

function problemOf(changes = {}, point = {}) {
  return problemSchema.parse({
    shape: NACA,
    points: [{ cl: 0.64, re: 4e5, ...point }],
    objective: 'max-lift-to-drag',
    evaluator: 'manual',
    budget: { initial: 3, iterations: 0 },
    ...changes,
  });
}

function waitingFor(problem, starts = STARTS) {
  const log = CampaignLog.inMemory(problem, methodSchema.parse({}));
  log.append(startsChosen(starts.map(designSpace(problem).snap)));
  return log;
}

const filledIn = (sheet, more = {}) =>
  csvFormat(
    csvParse(sheet).map((row, place) => ({ ...row, alpha: 3, cd: 0.01 + place / 1000, cm: -0.05, ...more })),
  );
const feed = (log, text) => takeResults(log, readCampaignResults(text, log.state, 'table.csv'));
const drags = ({ state }) =>
  state.observations.map(({ index, evaluation }) => [index + 1, evaluation.points[0].cd]);

function historyOf(problem, starts = STARTS) {
  const log = waitingFor(problem, starts);
  feed(log, filledIn(blankSheet(log.state)));
  return historyCsv(problem, log.state.observations);
}

const without = (text, ...names) => {
  const rows = csvParse(text);
  return csvFormat(
    rows,
    rows.columns.filter((name) => !names.includes(name)),
  );
};

describe('a row is filed under its own section', () => {
  const wider = problemOf({ shape: { ...NACA, p: { min: 2, max: 6 } } });
  const others = STARTS.map((start) => ({ ...start, p: 5 }));

  test("another campaign's history adds its designs, whatever their numbers", () => {
    const log = waitingFor(wider, others);
    feed(log, historyOf(problemOf()));
    expect(log.state.observations.map(({ design }) => design)).toEqual(
      STARTS.map((start) => ({ ...start, p: 3 })),
    );
    expect(log.state.pending.map(({ design }) => design)).toEqual(others);
  });

  test('a history that does not name its sections is refused', () => {
    expect(() => feed(waitingFor(wider, others), without(historyOf(problemOf()), 'p'))).toThrow(
      'no column for p',
    );
  });

  test("a free-form sheet needs no weights, and another campaign's is refused", () => {
    const problem = problemOf({ shape: { family: 'cst', baseline: 'naca3313' } });
    const { home } = designSpace(problem);
    const [own, other] = [0.01, 0.012].map((shift) => waitingFor(problem, [{ upper4: home.upper4 + shift }]));
    const sheet = filledIn(blankSheet(own.state));
    expect(() => feed(other, sheet)).toThrow('another section than design #1');
    expect(feed(own, sheet)).toMatchObject({ taken: 2 });
    expect(own.state.baseline.points[0].cd).toBe(0.011);
  });

  test('the weights of one CST order are not read as those of a lower one', () => {
    const [fine, coarse] = [6, 5].map((order) =>
      problemOf({ shape: { family: 'cst', baseline: 'naca3313', order } }),
    );
    expect(() => readResultsCsv(historyOf(fine, [{}]), coarse)).toThrow("is not the problem's");
  });

  test("a table with the user's own numbers goes by its variables", () => {
    const log = waitingFor(problemOf());
    feed(log, 'design,m,t,alpha,cd,cm\n1,3,13,3,0.012,-0.05');
    expect(drags(log)).toEqual([[2, 0.012]]);
  });
});

describe('a row is filed under its own flow', () => {
  test.each([
    [{ tripTop: 0.1 }, 'tripTop'],
    [{ reScaling: 'sqrt-cl' }, "Re 400000 at CL 0.64 is not the problem's 500000"],
    [{ ncrit: 7 }, 'ncrit'],
    [{ mach: 0.2 }, 'mach'],
    [{ cl: 0.8 }, 'The result is for CL 0.64'],
  ])('a history is refused at %o', (point, message) => {
    expect(() => readResultsCsv(historyOf(problemOf()), problemOf({}, point))).toThrow(message);
  });

  test('a flap at another hinge is another section', () => {
    const [one, other] = [0.7, 0.8].map((hinge) =>
      problemOf({ shape: { ...NACA, flap: { hinge } } }, { flap: 2 }),
    );
    expect(readResultsCsv(historyOf(one), one)).toHaveLength(3);
    expect(() => readResultsCsv(historyOf(one), other)).toThrow('column hinge');
  });

  test('a history without trips serves only a problem without them', () => {
    const old = without(historyOf(problemOf()), 'tripTop', 'tripBottom', 'reScaling');
    expect(readResultsCsv(old, problemOf())).toHaveLength(3);
    expect(() => readResultsCsv(old, problemOf({}, { tripBottom: 0.2 }))).toThrow('does not state its trips');
  });

  test('transition behind the trip shows that there was none', () => {
    const table = 'm,t,alpha,cd,cm,transitionTop\n3,13,3,0.009,-0.05,0.55';
    expect(() => readResultsCsv(table, problemOf({}, { tripTop: 0.1 }))).toThrow("behind the problem's trip");
  });

  test('under Re sqrt(CL) the sheet gives the true Re and the trip, and takes no other', () => {
    const log = waitingFor(problemOf({}, { reScaling: 'sqrt-cl', tripTop: 0.25 }));
    const sheet = blankSheet(log.state);
    expect(csvParse(sheet)[0]).toMatchObject({ re: '500000', tripTop: '0.25' });
    expect(() => feed(log, filledIn(sheet, { re: 400000 }))).toThrow("not the problem's 500000");
    expect(feed(log, filledIn(sheet))).toMatchObject({ taken: 3 });
  });
});

describe('a surprising value', () => {
  const stalled = problemOf({}, { re: 1e7, tripTop: 0.02, tripBottom: 0.02 });
  const table = (cd, status = '') =>
    `design,alpha,cd,cm,status\n1,4.5,0.008,-0.03,\n2,3,${cd},-0.06,${status}`;

  test('that would make a design the best keeps the whole table out until it is vouched for', () => {
    const log = waitingFor(stalled);
    expect(() => feed(log, table(0.0022))).toThrow(/Design #2: CD 0.0022 is far from the predicted/);
    expect(drags(log)).toEqual([]);
    expect(feed(log, table(0.0022, 'confirmed'))).toMatchObject({ taken: 2, doubts: [] });
  });

  test('that flatters nothing is taken, and named', () => {
    expect(feed(waitingFor(stalled), table(0.08))).toMatchObject({
      taken: 2,
      doubts: [expect.stringContaining('CD 0.08')],
    });
  });
});

test('rows beyond the bounds are kept, and are never the best', () => {
  const log = waitingFor(problemOf());
  feed(log, 'm,t,alpha,cd,cm\n6,9,0.5,0.008,-0.12\n2,12,3.5,0.009,-0.04');
  expect(log.state.observations.map(({ outcome }) => outcome.status)).toEqual(['infeasible', 'feasible']);
  expect(log.state.best).toBe(4);
});

test('results count at once, the order of entry changes nothing, and each change is a correction', async () => {
  const entries = fc.array(fc.tuple(fc.integer({ min: 1, max: 3 }), fc.constantFrom(0.009, 0.01, 0.012)), {
    maxLength: 8,
  });
  await fc.assert(
    fc.property(entries, (typed) => {
      const log = waitingFor(problemOf());
      const latest = new Map();
      let changes = 0;
      for (const [number, cd] of typed) {
        feed(log, `design,alpha,cd,cm\n${number},3,${cd},-0.05`);
        if (latest.has(number) && latest.get(number) !== cd) changes++;
        const expected = [...latest.set(number, cd)].sort(([one], [other]) => one - other);
        const least = Math.min(...latest.values());
        expect(drags(log)).toEqual(expected);
        expect(log.state.best + 1).toBe(expected.find(([, each]) => each === least)[0]);
      }
      expect(log.state.corrections).toHaveLength(changes);
      expect(restingStatus(log.state)).toBe(latest.size === 3 ? 'finished' : 'waiting');
    }),
    { seed: 3, numRuns: 60 },
  );
});
