import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { attemptAsync, flattenObject, isEqual, union } from 'es-toolkit';
import { createCampaign } from '../../src-main/api/create-campaign.ts';
import { draftFromDescription } from '../../src-main/api/draft-problem.ts';
import { saveKey } from '../../src-main/api/keys.ts';
import { putToClaude } from '../../src-main/api/proposals.ts';
import { Services } from '../../src-main/api/services.ts';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { optimizer } from '../../src-main/optimizer/optimizer.ts';
import { applyChange } from '../../src-shared/brief-change/apply.ts';
import { describeBrief } from '../../src-shared/brief-change/guide.ts';
import { briefOf } from '../../src-shared/campaign/state.ts';
import { messageOf } from '../../src-shared/errors.ts';
import { formatCost } from '../../src-shared/format.ts';
import { changeInWords, describeChange } from '../../src-shared/problem/describe-change.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { DESCRIPTIONS, type Description } from './descriptions.ts';
import { WISHES, type Wish } from './wishes.ts';

const USAGE = 'node bench/words/run.ts http://127.0.0.1:PORT [part of the name of a case ...]';
const NEEDED = 14;
const BUDGET = { initial: 4, iterations: 0 };

interface Trial {
  checks: Record<string, boolean>;
  said: string[];
  cost: number;
}

const [baseUrl, ...filters] = parseArgs({ allowPositionals: true }).positionals;
if (URL.parse(baseUrl ?? '')?.hostname !== '127.0.0.1') throw new Error(USAGE);

const home = mkdtempSync(join(tmpdir(), 'foilwright-words-'));
const services = new Services({ optimizer, home });
services.settings.update({ baseUrl, timeoutSeconds: 3600 });
await saveKey(services.keys, 'made-up-key', baseUrl);

async function describe({ text, checks }: Description): Promise<Trial> {
  const { problem, assumptions, workings, cost } = await draftFromDescription(
    services,
    { text },
    services.closing,
  );
  return {
    checks: checks(problem, assumptions.join('\n')),
    said: [describeBrief(problem), ...assumptions, ...workings],
    cost,
  };
}

function changedFields(before: Problem, after: Problem): string[] {
  const [was, is] = [flattenObject(before), flattenObject(after)];
  return union(Object.keys(was), Object.keys(is)).filter((field) => !isEqual(was[field], is[field]));
}

/** Each is said in a campaign of its own, so that no wish recalls another. */
async function wish({ example, text, mayChange, checks }: Wish): Promise<Trial> {
  const problem = { ...loadProblem(example), budget: BUDGET };
  const id = await createCampaign(services, { problem, method: { advisor: 'builtin' } });
  await services.driver.start(id, 0);
  await services.driver.ended(id);
  const { answer } = await putToClaude(services, id, text);
  const { state } = services.library.read(id);
  const before = briefOf(state);
  const after = state.proposals.reduce((each, { change }) => applyChange(each, change), before);
  return {
    checks: {
      ...checks(after, state),
      'nothing else': changedFields(before, after).every((field) => mayChange.test(field)),
    },
    said: [answer, ...describeChange(before, after).map(changeInWords)],
    cost: state.usage.cost,
  };
}

const cases = [
  ...DESCRIPTIONS.map((each) => ({ name: `description: ${each.name}`, attempt: () => describe(each) })),
  ...WISHES.map((each) => ({ name: `wish: ${each.name}`, attempt: () => wish(each) })),
].filter(({ name }) => filters.length === 0 || filters.some((filter) => name.includes(filter)));

let right = 0;
for (const { name, attempt } of cases) {
  const [error, trial] = await attemptAsync(attempt);
  const missed = trial
    ? Object.keys(trial.checks).filter((check) => !trial.checks[check])
    : [messageOf(error)];
  if (missed.length === 0) right++;
  console.log(missed.length === 0 ? `right  ${name}` : `WRONG  ${name}: ${missed.join('; ')}`);
  if (trial) for (const line of [...trial.said, formatCost(trial.cost)]) console.log(`         ${line}`);
}
console.log(`${right} of ${cases.length} are right.`);
if (filters.length === 0 && right < NEEDED) process.exitCode = 1;
await services.close();
rmSync(home, { recursive: true });
