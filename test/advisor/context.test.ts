import { expect, test } from 'vitest';
import { builtinAdvisor } from '../../src-main/advisor/builtin.ts';
import { domainContext } from '../../src-shared/campaign/context.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { belief, benchmark, claudeOnStandIn, consult, glider, knowledge, someDesigns } from './fixtures.ts';

const DOMAIN_WORDS =
  /foil|naca|camber|thick|chord|alpha|angle|\blift|drag|aero|reynolds|ncrit|\bmach\b|flow|\bwing|glider|flap|stall|shape|section|baseline|converge|solver|cruise|thermal|benchmark|nose|\bedge|L\/D|[α°]|\b(cl|cd|cm|re|cst|m|p|t)\b/i;

test("the context holds the problem's own conditions, variables and limits", () => {
  expect(domainContext(benchmark)).toMatch(/maximize L\/D.*XFOIL.*8 to 18.*Re 1,000,000, Mach 0, Ncrit 5/s);
  expect(domainContext(benchmark)).not.toMatch(/6409|147|Limits/);
  const text = domainContext({ ...glider, evaluator: 'manual' });
  for (const fact of [
    'minimize',
    'NACA 2412',
    'hinged at 75 %',
    'Point 2 (thermal): CL fixed at 1, Re sqrt(CL) 200,000',
    'upper surface tripped at 60 %',
    'Thickness: at least 8 %',
    'CM at cruise: at least -0.08',
  ]) {
    expect(text).toContain(fact);
  }
  expect(text).not.toContain('XFOIL');
});

/** The bodies of every kind of call, second askings among them. */
async function everythingSent(problem: Problem, informed: boolean): Promise<string[]> {
  const { claude, standIn } = await claudeOnStandIn();
  const space = designSpace(problem);
  const known = knowledge(problem, 70, {
    informed,
    init: 'debate',
    context: 'An airfoil.',
    notes: 'Thin wing.',
  });
  const { hypothesis } = await builtinAdvisor.advise(consult(known));
  const axes = [...space.variables, ...space.features];
  const region = Object.fromEntries(axes.map(({ name, min, max }) => [name, { min, max }]));
  const previousBelief = { ...belief, hypothesis, advisor: 'builtin' as const, region, expertRegion: true };
  const consultation = consult({ ...known, previousBelief });

  await claude.proposeStarts(consultation, 5);
  standIn.fail('nonsense', { times: 1 });
  const advice = await claude.advise(consultation);
  expect(space.designerAxes.map(({ name }) => name)).toEqual(
    expect.arrayContaining(Object.keys(advice.region)),
  );
  await claude.predict(consultation, { ...belief, ...advice }, someDesigns(problem, 4));
  await claude.answer(consultation, 'Why?');
  standIn.replies.region = ({ parameters }) => ({
    region: Object.fromEntries(
      parameters.map(({ name, choices }) => [name, choices ? [] : { min: 999, max: 0 }]),
    ),
  });
  await expect(claude.regionFromText(consultation, 'Go low.')).rejects.toThrow('the region');
  return standIn.requests.map(({ body }) => JSON.stringify(body).replaceAll('\\n', ' '));
}

test.for([benchmark, glider])('uninformed calls about $name hold no word of the domain', async (problem) => {
  const bodies = await everythingSent(problem, false);
  expect(bodies).toHaveLength(16);
  for (const body of bodies) {
    expect(body.match(DOMAIN_WORDS)?.[0]).toBeUndefined();
    expect(body).toMatch(/imize Y\..*X1: /);
  }
  for (const body of await everythingSent(problem, true)) expect(body).toMatch(DOMAIN_WORDS);
});
