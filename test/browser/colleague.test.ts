import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { LEVERS } from '../../src-shared/problem/levers.ts';
import { wing } from '../claims/support.ts';
import { startApp } from '../support/app.ts';
import { limit } from '../support/brief-change.ts';
import { claudeForTest } from '../support/claude.ts';
import type { ClaudeStandIn } from '../support/claude-stand-in.ts';
import { bestIn, call, claimAbout, movesIn, say } from '../support/claude-tools.ts';
import { cutLabels } from '../support/cut-labels.ts';
import { isInView, seriousFindings } from '../support/page.ts';
import { controlsOf, create, HOSTILE, settled } from '../support/served.ts';

const PATIENCE = 600_000;
const OPENING = `The bubble on the upper surface looks long, so I will look closer. ${HOSTILE}`;
const HYPOTHESIS = `The upper bubble holds the best back, and it costs 73.21 % of the drag. ${HOSTILE}`;
const REASON = `It should shorten the bubble. ${HOSTILE}`;
const PROPOSAL = {
  change: { limits: [limit('thicknessAt', { x: '0.8', min: '0.02' })] },
  reason: `The rear is getting too thin for the hinge of its flap. ${HOSTILE}`,
};

/** A review at 1280 by 720, beside which Claude has begun. Whatever the results, only a new brief has it begin again. */
async function reviewWith(claude: ClaudeStandIn, method = {}) {
  const app = await startApp(claude.env);
  const problem = { ...wing, budget: { initial: 2, iterations: 16 } };
  const id = await create(app, problem, { updateHypothesis: false, ...method });
  const page = await app.openPage({ route: `/campaigns/${id}`, viewport: { width: 1280, height: 720 } });
  const controls = controlsOf(page);
  return {
    app,
    page,
    ...controls,
    work: controls.panel('Claude'),
    options: controls.panel('Options').getByRole('listitem'),
    state: () => settled(app, id),
    [Symbol.asyncDispose]: () => app.stop(),
  };
}

/** Holds a turn's reply back until it is let go. */
function gate() {
  const [reached, opened] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const pass = () => {
    reached.resolve();
    return opened.promise;
  };
  return { reached: reached.promise, open: opened.resolve, pass };
}

/** The greatest loss first. Those are the ones to test, as a new best would renew the review. */
const shapeMovesIn = (request) =>
  movesIn(request)
    .filter(({ lever }) => lever in LEVERS)
    .toSorted((one, other) => other.change - one.change);

function firstTurn(request) {
  const [from, { lever, amount }] = [bestIn(request), shapeMovesIn(request).at(-1)];
  return [
    say(OPENING),
    call('inspect_design', { design: from }),
    call('change_shape', { from, moves: [{ lever, amount }] }),
    call('change_shape', { from, moves: [{ lever: HOSTILE, amount: 1 }] }),
  ];
}

function conclusion(request) {
  return call('conclude', {
    hypothesis: HYPOTHESIS,
    claims: [claimAbout(request, shapeMovesIn(request)[1])],
    designs: [{ draft: 'D1', reason: REASON }],
    region: [{ parameter: 'thickness', min: 9, max: 10.5 }],
    briefChange: PROPOSAL,
  });
}

/** Steps forward through the replay, as far as the first step of this title. */
async function replayTo(page: Page, title: string): Promise<void> {
  const slider = page.getByRole('slider', { name: 'Replay step' });
  while (!(await controlsOf(page).panel(title).isVisible())) {
    const before = await slider.inputValue();
    await slider.press('ArrowRight');
    await expect.poll(() => slider.inputValue()).not.toBe(before);
  }
}

test(
  'a designer watches Claude work, takes up what it offers, and replays that',
  async () => {
    const claude = await claudeForTest();
    const [testing, concluding] = [gate(), gate()];
    claude.replies.deliberate = async (request) => {
      if (request.turn === 0) return firstTurn(request);
      await (request.turn === 1 ? testing : concluding).pass();
      if (request.turn > 1) return [conclusion(request)];
      return [call('test_claim', claimAbout(request, shapeMovesIn(request)[0]))];
    };
    await using review = await reviewWith(claude);
    const { page, button, field, panel, tab, work, options, state } = review;

    // Each tool call is a line that opens.
    await work.getByText(OPENING).waitFor();
    await work.getByText(/^\$0\.\d\d of \$0\.10 · 1 of \d turns · 0 of \d tests$/).waitFor();
    const drafted = work.getByRole('group').filter({ hasText: /^D1 is/ });
    await drafted.locator('summary').press('Enter');
    await drafted
      .getByRole('definition')
      .getByText(/^lever: [a-z ,-]+, amount: -?[\d.]+$/)
      .waitFor();
    await drafted.getByRole('columnheader', { name: 'predicted change' }).waitFor();
    await work.getByText('Change shape: refused').click();
    await work.getByRole('definition').getByText(HOSTILE).waitFor();
    await work.getByText(/^This problem has no lever/).waitFor();
    expect(await seriousFindings(page)).toEqual([]);

    // Its test of a claim does not take the review from under the expert's hands.
    await tab('Hypothesis');
    await field('Hypothesis text').focus();
    testing.open();
    await concluding.reached;
    expect((await state()).tests).toMatchObject([{ claim: { by: 'claude' }, ruling: {} }]);
    await panel('Designs').getByText(/^3 of/).waitFor();
    expect(await field('Hypothesis text').evaluate((box) => box === document.activeElement)).toBe(true);

    // Its conclusion moves neither the options nor the button that accepts one.
    await tab('Claude');
    await work.getByText(/^Tested:/).waitFor();
    const tops = () =>
      Promise.all(
        [options.first(), button('Accept and evaluate')].map(async (each) => (await each.boundingBox()).y),
      );
    const before = await tops();
    concluding.open();
    await button('1 from Claude').waitFor();
    expect([await tops(), await options.last().getAttribute('data-origin')]).toEqual([before, 'claude']);
    await work.getByText(/do not rely on 73\.21/).waitFor();
    await work.getByText(/[01] of 1 tested claim supported/).waitFor();
    await page.getByText(PROPOSAL.reason).waitFor();
    await expect.poll(() => isInView(work.getByText(HYPOTHESIS))).toBe(true);
    expect(await isInView(button('Refuse the change'))).toBe(true);
    expect([await cutLabels(page), await seriousFindings(page)]).toEqual([[], []]);
    await button('Refuse the change').click();
    await button('Refuse the change').waitFor({ state: 'detached' });

    await work.getByRole('button', { name: 'Test this claim' }).click();
    await work.getByText(/of 2 tested claims supported/).waitFor();
    await button('Make it mine').click();
    await expect.poll(() => field('Thickness to').inputValue()).toBe('10.5');
    await button('Reset the region').click();

    const idea = options.filter({ hasText: `Claude: ${REASON}` });
    await expect
      .poll(() =>
        button('1 from Claude')
          .click()
          .then(() => isInView(idea)),
      )
      .toBe(true);
    await idea.click();
    await button('Accept and evaluate').click();
    await panel('Iteration 2 of 14').getByText('Accept and evaluate').waitFor();
    const { observations, deliberations, proposals, briefs } = await state();
    expect(observations.at(-1).design).toEqual(deliberations[0].conclusion.ideas[0].design);
    expect([proposals, briefs.length]).toMatchObject([[{ accepted: false }], 1]);

    await panel('Designs')
      .getByText(/^Claude\b/)
      .waitFor();

    // The journal and the replay show the same work, and call nobody.
    const asked = claude.requests.length;
    await tab('Journal');
    await panel('Claude’s work')
      .getByText(/#5, (a new best|no gain)/)
      .waitFor();
    await panel('Claude’s work').getByText(HYPOTHESIS).waitFor();
    await tab('Steer');
    await page.getByRole('slider', { name: 'Replay step' }).press('Home');
    await button('Back to now').waitFor();
    await replayTo(page, 'Claude used a tool');
    expect(await work.locator('summary').allTextContents()).toEqual([expect.stringMatching(/^Inspected/)]);
    await work.getByText(OPENING).waitFor();
    await replayTo(page, 'Claude concluded');
    await work.getByText(HYPOTHESIS).waitFor();
    expect([await work.getByRole('button').count(), claude.requests.length]).toEqual([0, asked]);
  },
  PATIENCE,
);

test(
  'text streams, an option is accepted meanwhile, and Claude goes on after a stop, a kill and a failure',
  async () => {
    const claude = await claudeForTest();
    claude.replies.deliberate = ({ turn }) =>
      turn === 1
        ? [say('Half of this arrives, and the rest never.'), call('conclude', { hypothesis: 'It is done.' })]
        : undefined;
    claude.fail('stall', { after: 1 });
    await using review = await reviewWith(claude);
    const { app, page, button, panel, work, state } = review;
    const streamed = work.getByText('Half of this arrives', { exact: true });

    await streamed.waitFor();
    await button('Accept and evaluate').click();
    await panel('Iteration 2 of 16').getByText('Accept and evaluate').waitFor();
    await streamed.waitFor();

    await button('Stop').press('Enter');
    await button('Go on').waitFor();
    expect([await streamed.count(), (await state()).status]).toEqual([0, 'review']);
    await page.keyboard.press('Enter');
    await streamed.waitFor();

    await app.restart({ signal: 'SIGKILL' });
    claude.recover();
    claude.fail(401);
    await button('Go on').click();
    await work.getByText(/rejected the API key/).waitFor();
    await work.getByRole('link', { name: 'Open Settings' }).waitFor();
    expect(await seriousFindings(page)).toEqual([]);
    await button('Accept and evaluate').click({ trial: true });

    claude.recover();
    await button('Try again').click();
    await work.getByText('It is done.').waitFor();
    expect(claude.requests.filter(({ turn }) => turn === 0)).toHaveLength(1);
  },
  PATIENCE,
);

test(
  'Claude alone pauses at the cap; once that is raised it proposes a change, which the expert accepts',
  async () => {
    const claude = await claudeForTest();
    claude.replies.deliberate = () => [
      claude.requests.length === 1
        ? call('conclude', { hypothesis: 'The rear is thin.', briefChange: PROPOSAL })
        : call('conclude', { hypothesis: 'The rear will do now.' }),
    ];
    await using review = await reviewWith(claude, { spendingCap: 0.01 });
    const { button, work, state } = review;

    await button('Raise the cap…').waitFor();
    await button('Accept and evaluate').click({ trial: true });
    await button('Raise the cap…').click();
    await button('Save and go on').click();
    await work.getByText('The rear is thin.').waitFor();
    expect((await state()).briefs).toHaveLength(1);

    await button('Accept the change').click();
    await work.getByText('The rear will do now.').waitFor();
    const { problem, proposals } = await state();
    expect(proposals).toMatchObject([{ accepted: true }]);
    expect(problem.constraints.thicknessAt).toContainEqual({ x: 0.8, min: 0.02 });
  },
  PATIENCE,
);
