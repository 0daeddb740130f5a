import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { expertWords, sentencesAdded } from '../../src-shared/campaign/expert-words.ts';
import { engineWithClaude, lookedUp } from '../support/engine.ts';

const HEADING = '\n\nYour own words, which the built-in advisor keeps but does not read:\n';
const marked = ({ prompt }) => prompt.match(/<expert_hypothesis>\n(.*)\n<\/expert_hypothesis>/s)?.[1];

async function campaign(method) {
  const engine = await engineWithClaude();
  const id = await engine.create(lookedUp(), method);
  const proposal = () => engine.state(id).rounds.at(-1).advice.hypothesis;
  const review = (change?) => engine.answer(id, change ? { hypothesis: change(proposal()) } : {});
  return { ...engine, id, proposal, review };
}

test('the built-in advisor keeps what the expert added or changed, and nothing of its own', async () => {
  const { proposal, review } = await campaign({ advisor: 'builtin' });
  const kept = () => proposal().split(HEADING).slice(1);

  await review((text) => `${text} the spar needs 9.5 mm.`);
  expect(kept()).toEqual(['the spar needs 9.5 mm.']);
  await review();
  await review((text) => `${text}\n\n\n  <img onerror=x> $&`);
  expect(kept()).toEqual(['the spar needs 9.5 mm.\n\n\n  <img onerror=x> $&']);
  await review((text) => text.replace('9.5 mm', '11 mm').replace('\n', ' Keep it simple\n'));
  expect(kept()).toEqual(['Keep it simple\n\nthe spar needs 11 mm.\n\n\n  <img onerror=x> $&']);
  await review(() => 'Start over.');
  expect(kept()).toEqual(['Start over.']);
  await review(() => '');
  expect(kept()).toEqual([]);
});

test('words put anywhere between the sentences of a proposal come back whole, round after round', async () => {
  const proposed = ['Design #3 leads at 147.6.', 'Camber matters most.', 'Look near t = 9 next.'];
  const word = fc.constantFrom('thin', 'Foam', '9.5', 'e.g.', '-', 'stall.', 'why?', '翼', '\n');
  const note = fc.array(word, { minLength: 1, maxLength: 6 }).map((words) => `${words.join(' ')}!`);
  const notes = fc.array(fc.tuple(note, fc.constantFrom('', ' ', '\n\n')), { minLength: 3, maxLength: 3 });
  const bare = (text: string) => text.replace(/\s/g, '');
  await fc.assert(
    fc.property(notes, (added) => {
      const edited = added.map(([text, gap], place) => `${text}${gap}${proposed[place]}`).join(' ');
      const written = sentencesAdded(proposed.join(' '), edited);
      const words = expertWords(edited, written);
      expect(bare(words)).toBe(bare(added.map(([text]) => text).join('')));
      expect(bare(expertWords(`Fresh advice.\n${words}`, written))).toBe(bare(words));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("Claude is told which sentences are the expert's, beside the whole", async () => {
  const { claude, proposal, review } = await campaign({ strategy: 'cycle-3' });
  const edited = `${proposal()} Stay above 10 %.`;
  claude.requests.length = 0;
  await review(() => edited);
  const sent = claude.requests.slice(0, 4);
  expect(sent.map(marked)).toEqual(Array(4).fill('Stay above 10 %.'));
  for (const { prompt } of sent) expect(prompt).toContain(`<hypothesis>\n${edited}\n</hypothesis>`);
});

test.for([true, false])(
  'an edit stays marked after a round without Claude (informed: %s)',
  async (informed) => {
    const { claude, id, act, review } = await campaign({ informed });
    claude.fail(529, { purpose: 'update' });
    await review((text) => `${text} Stay low.`);
    await act(id, 'resume', { withoutAdvisor: true });
    claude.recover();
    await review((text) => `${text} Or lower.`);
    const update = claude.requests.findLast(({ purpose }) => purpose === 'update');
    expect(marked(update)).toBe('Stay low. Or lower.');
    expect(update.prompt).toContain("Carry the expert's points forward");
    expect(update.prompt.includes('<hypothesis>')).toBe(informed);
  },
);

test('an edit stays marked where the first hypothesis stands', async () => {
  const { claude, review } = await campaign({ strategy: 'cycle-3', updateHypothesis: false });
  await review((text) => `Thin sections flutter. ${text}`);
  await review();
  expect(marked(claude.requests.at(-1))).toBe('Thin sections flutter.');
});
