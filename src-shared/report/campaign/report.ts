import { countBy, uniq } from 'es-toolkit';
import { againstBaseline } from '../../campaign/baseline.ts';
import { allChosen, isFromOutside } from '../../campaign/designs.ts';
import { bestOrNearest, nearestOf } from '../../campaign/nearest.ts';
import { plannedDesigns, startsNeeded } from '../../campaign/progress.ts';
import { formatSpent } from '../../campaign/spending.ts';
import type { CampaignState } from '../../campaign/state.ts';
import { describeAuthor, describeLock } from '../../campaign/trail.ts';
import { formatCount, sentences } from '../../format.ts';
import { describeEvaluators } from '../../problem/evaluators.ts';
import { reportDocument } from '../document.ts';
import { type Content, facts, note, section } from '../markup.ts';
import { describeBudget, problemContent } from '../problem.ts';
import { bestDesignContent } from './best-design.ts';
import { testedClaims } from './claims.ts';
import { convergenceContent } from './convergence.ts';
import { type Flows, layerContent, polarContent, pressureContent } from './flow-figures.ts';
import { givenUpContent } from './given-up.ts';
import { pricesContent } from './prices.ts';
import { tradeoffSection } from './tradeoff.ts';
import { decisionTrail, notesAndQuestions } from './trail.ts';

function provenance(state: CampaignState, version: string): Content {
  const { method, observations, rounds, calls, usage, parent, corrections } = state;
  return facts({
    Method: `Strategy ${method.strategy}, starts ${method.init}, seed ${method.seed}, batches of ${method.batchSize}`,
    Evaluator: describeEvaluators(observations.map(({ evaluation }) => evaluation)).join('; '),
    Corrections:
      corrections.length > 0 && `${formatCount(corrections.length, 'result')} corrected after entry`,
    'Learned prior': state.priorVersions.join(', then ') || 'not used',
    Advisor: uniq(rounds.map(({ advice }) => describeAuthor(advice))).join('; '),
    'Language model':
      usage.calls === 0
        ? 'not called'
        : `${uniq(calls.map(({ model }) => model)).join(', ')}: ${formatCount(usage.calls, 'call')}, ${formatCount(usage.inputTokens)} input and ${formatCount(usage.outputTokens)} output tokens, ${formatSpent(state)}`,
    'Forked from': parent && `campaign ${parent.campaign}, at step ${parent.seq}`,
    'Report written by': `Foilwright ${version}`,
  });
}

function briefNote(state: CampaignState): Content {
  const changes = state.briefs.length - 1;
  const words = sentences(
    changes > 0 && `This is the brief in force, after ${formatCount(changes, 'change')}`,
    describeLock(state),
    state.superseded.length > 0 && 'The decision trail shows each design as it was judged at the time',
  );
  return words !== '' && note(words);
}

/** As it now stands, with imported results and a longer budget. */
function budgetOf(state: CampaignState): string {
  const chosen = allChosen(state);
  const { imported = 0, 'trade-off': traded = 0 } = countBy(chosen, ({ chosenBy }) => chosenBy);
  const starts =
    chosen.filter((each) => !isFromOutside(each) && each.iteration === 0).length + startsNeeded(state);
  const later = plannedDesigns(state) - imported - traded - starts;
  return [
    imported > 0 && formatCount(imported, 'imported result'),
    describeBudget({ initial: starts, iterations: later }),
    traded > 0 && `and ${traded} from a trade-off curve`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** `flows` is null while the campaign has no design to show. */
export function campaignReport(state: CampaignState, flows: Flows | null, version: string): string {
  const { name, problem, observations, updatedAt } = state;
  const best = bestOrNearest(state);
  const remarks = notesAndQuestions(state);
  const progress = `${formatCount(observations.length)} of ${formatCount(plannedDesigns(state), 'design')} evaluated`;
  return reportDocument(name, `Campaign report, ${progress}, as of ${updatedAt.slice(0, 10)}`, [
    section('Problem', problemContent(problem, budgetOf(state)), briefNote(state)),
    section(
      nearestOf(state) ? 'No design meets every limit' : 'Best design',
      best
        ? bestDesignContent(state, best)
        : note(
            sentences(
              'No design has yet met every limit with a confirmed result',
              againstBaseline(state)?.words,
            ),
          ),
      pricesContent(state),
      givenUpContent({ ...state, check: flows?.check ?? state.check }),
      flows && [pressureContent, layerContent, polarContent].map((part) => part(state, flows)),
    ),
    tradeoffSection(state),
    section('Convergence', convergenceContent(state)),
    remarks.length > 0 && section('Notes', remarks),
    state.tests.length > 0 && section('Tested claims', testedClaims(state)),
    section('Decision trail', decisionTrail(state)),
    section('How these results were made', provenance(state, version)),
  ]);
}
