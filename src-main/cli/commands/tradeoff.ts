import { join } from 'node:path';
import { bestOf } from '../../../src-shared/campaign/best.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { formatCount } from '../../../src-shared/format.ts';
import { exportSection } from '../../../src-shared/formats/export-section.ts';
import { safeFileName } from '../../../src-shared/formats/file-name.ts';
import { parseInput } from '../../../src-shared/formats/issues.ts';
import { xfoilName } from '../../../src-shared/formats/selig.ts';
import { evaluatorOf } from '../../../src-shared/problem/evaluators.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { type CurvePoint, curveOf } from '../../../src-shared/tradeoff/curve.ts';
import {
  sweepFor,
  type TradeoffRequest,
  tradeoffRequestSchema,
} from '../../../src-shared/tradeoff/request.ts';
import { hasTradeoff, type Traded } from '../../../src-shared/tradeoff/sweep.ts';
import type { Services } from '../../api/services.ts';
import { runCampaign } from '../../campaign/loop.ts';
import { pickPoint } from '../../campaign/tradeoff/pick.ts';
import { solvesAllowed, TRIES, traceTradeoff } from '../../campaign/tradeoff/trace.ts';
import type { OutputFile } from '../../files/save-files.ts';
import { saveCampaignFiles } from '../campaign-files.ts';
import { curveInWords, curveJson } from '../curve.ts';
import { requireConsent } from '../drive.ts';
import { interruption } from '../interruption.ts';
import { bestInWords } from '../outcome.ts';
import { type OutputOptions, print, remark } from '../output.ts';
import { pointIndex } from '../point-choice.ts';
import { withProgress } from '../progress-bar.ts';
import { withServices } from '../with-services.ts';

interface TradeoffOptions extends OutputOptions, Partial<Omit<TradeoffRequest, 'measure' | 'point'>> {
  limit?: string;
  /** A name, or a number counted from 1. */
  point?: string;
  /** A folder. */
  save?: string;
  pick?: number;
  allowCommand?: boolean;
}

async function trace(services: Services, id: string, options: TradeoffOptions): Promise<void> {
  const { library, driver } = services;
  const log = library.read(id);
  const { problem } = log.state;
  const { limit: measure, x, from, to, points, side, solves } = options;
  const point = options.point === undefined ? undefined : pointIndex(problem, options.point);
  const request = parseInput(tradeoffRequestSchema, { measure, point, x, from, to, points, side, solves });
  const usual = TRIES.usual * sweepFor(log.state, request).levels.length;
  const allowed = solvesAllowed(log.state, request);
  if (allowed === 0) {
    const cure = evaluatorOf(problem).byHand
      ? ''
      : ` To have it solve designs, add --solves ${usual}, or fewer.`;
    remark(`The curve is drawn from the results at hand.${cure}`);
  } else if (!library.store.isCommandAllowed(id)) {
    await requireConsent(problem, options);
    library.store.allowCommand(id);
  }
  const stopped = interruption();
  stopped.addEventListener('abort', () => void driver.stopAll());
  const progress = (): { done: number; total: number; detail: string } => {
    const done = log.state.tradeoff?.tries.length ?? 0;
    return { done, total: Math.max(done, Math.min(usual, allowed)), detail: 'beside the budget' };
  };
  try {
    await withProgress('designs', progress, () =>
      driver.aside(id, (context) => traceTradeoff(context, request)),
    );
  } catch (cause) {
    if (!stopped.aborted) throw cause;
    throw new UserError(
      'Stopped. Everything solved so far is saved, and the same command goes on.',
      'unavailable',
    );
  }
}

function sectionFiles(state: Traded, curve: CurvePoint[], folder: string): OutputFile[] {
  return curve.map(({ design, limit }) => {
    // A file's name drops a sign.
    const ending = `${state.tradeoff.sweep.measure} ${String(limit).replace(/^-/, 'minus ')}`;
    const named = {
      name: xfoilName(state.name, ending),
      section: designSpace(state.problem).section(design),
    };
    return { path: join(folder, safeFileName(named.name, 'dat')), text: exportSection(named, 'dat').text };
  });
}

/** The loop counts the picked design, and then rests: it neither asks for advice nor spends the budget. */
async function pick({ driver, library }: Services, id: string, limit: number): Promise<void> {
  await driver.aside(id, async ({ log, signal, ...parts }) => {
    pickPoint(log, limit);
    if (!log.state.pause) await runCampaign(log, parts, { signal, solvesOnly: true });
  });
  const { state } = library.read(id);
  if (state.pause)
    throw new UserError(`${state.pause.message}\nGo on with: foilwright resume ${id}`, 'unavailable');
}

export function tradeoff(reference: string, options: TradeoffOptions): Promise<void> {
  const { limit, from, to, save } = options;
  const isAsked = [
    limit,
    from,
    to,
    options.point,
    options.x,
    options.points,
    options.side,
    options.solves,
  ].some((each) => each !== undefined);
  if (isAsked && [limit, from, to].includes(undefined))
    throw new UserError(
      'A curve needs --limit, --from and --to, such as: --limit thickness --from 0.08 --to 0.12',
    );
  return withServices(async (services) => {
    const { library } = services;
    const campaign = library.find(reference);
    const log = library.read(campaign);
    const runsBefore = log.state.solverRuns;
    if (isAsked) await trace(services, campaign, options);
    if (options.pick !== undefined) await pick(services, campaign, options.pick);

    const { state } = log;
    if (!hasTradeoff(state))
      throw new UserError(
        'The campaign has no curve yet. Trace one with --limit, --from and --to.',
        'not-found',
      );
    const curve = curveOf(state);
    const outputs = save === undefined ? [] : sectionFiles(state, curve, save);
    saveCampaignFiles(library, campaign, outputs);
    const solverRuns = state.solverRuns - runsBefore;
    const best = options.pick === undefined ? null : bestOf(state);
    const files = outputs.map(({ path }) => path);
    print(
      options,
      { campaign, ...curveJson(state, curve), solverRuns, files, best: best ? best.index + 1 : undefined },
      () =>
        [
          curveInWords(state, curve),
          solverRuns > 0 && `It took ${formatCount(solverRuns, 'solver run')}, and nothing from the budget.`,
          files.length > 0 && `Wrote ${formatCount(files.length, 'section')} to ${save}.`,
          best
            ? `The brief now has that limit, and #${best.index + 1} is its ${bestInWords(state)}.`
            : curve.length > 0 &&
              `Make a point the brief with: foilwright tradeoff ${campaign} --pick ${curve[curve.length >> 1].limit}`,
        ]
          .filter(Boolean)
          .join('\n'),
    );
  });
}
