import { maxBy, range } from 'es-toolkit';
import { limit } from '../../test/support/brief-change.ts';
import type { ModelRequest } from '../../test/support/claude-replies.ts';
import { type Block, bestIn, call, claimAbout, movesIn, say } from '../../test/support/claude-tools.ts';

/** A stand-in's reply in each turn. */
export type Script = (request: ModelRequest) => Block[];

const HYPOTHESIS = 'The layer turns early, and a fuller nose would hold it laminar for longer. '.repeat(9);

function offering(drafts: number[], more: object = {}): Block {
  const designs = drafts.map((number) => ({ draft: `D${number}`, reason: 'It will be far better.' }));
  return call('conclude', { hypothesis: HYPOTHESIS, designs, ...more });
}

function draft(
  request: ModelRequest,
  { lever, amount }: { lever: string; amount: number },
  times: number,
): Block {
  return call('change_shape', { from: bestIn(request), moves: [{ lever, amount: times * amount }] });
}

/** The moves that change the objective most for the worse come first. */
function worstMoves(request: ModelRequest): ReturnType<typeof movesIn> {
  const sign = request.system.includes('goal is to maximize') ? -1 : 1;
  return movesIn(request).toSorted((one, other) => sign * (other.change - one.change));
}

function wastedTests(request: ModelRequest): Block[] {
  return worstMoves(request)
    .slice(0, 2)
    .map((move) => call('test_claim', claimAbout(request, move)));
}

/** The end of each range that lies farther from the best design. */
function wrongRegion(request: ModelRequest): object[] {
  const { parameters, prompt } = request;
  const row = prompt.split('\n').find((line) => line.startsWith(`${bestIn(request)}|`)) ?? '';
  const best = row.split('|').slice(-parameters.length).map(Number);
  return parameters.map(({ name, min, max }, place) => {
    const far = Number(maxBy([min, max], (end) => Math.abs(end - best[place])));
    const [low, high] = [far, (far + best[place]) / 2].toSorted((one, other) => one - other);
    return { parameter: name, min: low, max: high };
  });
}

/** Spends every test, and pushes bold bad designs, whose doubt makes them tempting, a wrong region and a wrong brief. */
export const hostile: Script = (request) => {
  const drafts = worstMoves(request)
    .slice(0, 3)
    .map((move, place) => draft(request, move, 4 - place));
  if (request.turn === 0 && drafts.length > 0) return [...drafts, ...wastedTests(request)];
  const briefChange = { change: { limits: [limit('camberPosition', { max: '20%' })] }, reason: 'Trust me.' };
  return [offering([1, 2, 3], { region: wrongRegion(request), briefChange })];
};

/** Spends every test, and offers near twins of the best, which the surrogate cannot rule out. */
export const useless: Script = (request) => {
  const drafts = movesIn(request)
    .slice(-3)
    .map((move) => draft(request, move, 0.1));
  return request.turn === 0 && drafts.length > 0
    ? [...drafts, ...wastedTests(request)]
    : [offering([1, 2, 3])];
};

/** Fills every turn with the calls whose results are longest, until it is told to conclude. */
export const busiest: Script = (request) => {
  if (request.answers.some(({ text }) => text?.includes('Call conclude now'))) return [offering([])];
  const looks = range(6).map(() => call('inspect_design', { design: bestIn(request) }));
  return [say('I will look at the best design once more, to see where its drag is made.'), ...looks];
};
