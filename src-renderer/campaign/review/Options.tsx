import { upperFirst } from 'es-toolkit';
import { type JSX, useEffect } from 'react';
import type { Effect } from '../../../src-main/api/effects.ts';
import type { Candidate } from '../../../src-shared/campaign/forecast.ts';
import { bestOrNearest } from '../../../src-shared/campaign/nearest.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { strategyOf } from '../../../src-shared/campaign/strategy.ts';
import { subjectName } from '../../../src-shared/campaign/subject.ts';
import { formatChange, formatObjective, formatPercent } from '../../../src-shared/format.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import { FAMILIES } from '../../../src-shared/problem/families.ts';
import { changesBetween, inWords } from '../../../src-shared/problem/name-change.ts';
import { describeObjective, direction } from '../../../src-shared/problem/objective.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { ChangeThumbnail } from '../../components/ChangeThumbnail.tsx';
import { useParam } from '../../open-campaign/derived.ts';
import { useCampaignStore } from '../../open-campaign/store.ts';
import { usePacedQuery } from '../../open-campaign/use-paced-query.ts';
import classes from './Options.module.css';
import type { CandidatesProps } from './ShortlistTable.tsx';

/** Older logs hold longer shortlists. */
const MOST_OPTIONS = 5;
/** The chance of meeting every limit is said when it is less than this. */
const LIKELY = 0.7;
/** As a share of the objective: what is shown as 0.0 %. */
const NO_GAIN = 0.0005;
/** Lets a drag's next shortlist go first. */
const SETTLE_MILLISECONDS = 80;

/** A free form's candidates are a few distinct options. Those of a grid, or of the paper's strategies, are a ranked table. */
export function hasOptions({ problem, method }: CampaignState): boolean {
  return FAMILIES[problem.shape.family].freeForm && strategyOf(method).search === 'local';
}

export function describeOptions(state: CampaignState): string {
  const best = bestOrNearest(state);
  return `predicted ${describeObjective(state.problem).symbol}, against ${best ? subjectName(best.index) : 'the baseline'}`;
}

/** Against the best, or as it stands while there is none. */
function expectationOf({ blended: { mean, sd } }: Candidate, best: number | null | undefined): string {
  if (!best) return formatObjective(mean);
  const scale = Math.abs(best);
  return `${formatChange((mean - best) / scale).replace(' %', '')} ± ${formatPercent(sd / scale, 1)}`;
}

/** What the optimizer's own pick is for, where its forecast is no gain. */
function purposeOf({ problem, best }: CampaignState, { blended }: Candidate, from: number): string | null {
  if (direction(problem) * (blended.mean - from) > NO_GAIN * Math.abs(from)) return null;
  return best === null
    ? 'First, as it should come nearer to meeting the limits.'
    : 'First to explore: no gain is expected, but one is possible.';
}

function detailsOf({ surrogate, advisor, feasibility }: Candidate, label: string): string {
  return [
    label,
    `Surrogate: ${formatObjective(surrogate.mean)}`,
    advisor && `Claude: ${formatObjective(advisor.mean)}`,
    `Chance that it solves and meets every limit: ${formatPercent(feasibility)}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** By each design's key. */
function useEffects(seq: number, designs: Design[], keys: string[]): Map<string, Effect[]> {
  const param = useParam();
  async function queryFn(): Promise<Map<string, Effect[]>> {
    const { effects } = await unwrap(campaignApi.effects.$post({ param, json: { seq, designs } }));
    return new Map(keys.map((key, place) => [key, effects[place]]));
  }
  const { data } = usePacedQuery({ queryKey: ['effects', param, seq, keys], queryFn }, SETTLE_MILLISECONDS);
  return data ?? new Map();
}

/** Each candidate by what it changes from the best, and what that should gain and cost. */
export function Options({ state, candidates, marked, onPick }: CandidatesProps): JSX.Element {
  const store = useCampaignStore();
  const space = designSpace(state.problem);
  const best = bestOrNearest(state);
  const from = best?.design ?? space.home;
  const offered = candidates.filter(
    ({ origin }, place) => place < Math.max(MOST_OPTIONS, marked.length) || origin === 'claude',
  );
  const designs = offered.map(({ design }) => design);
  const [keys, markedKeys] = [designs, marked].map((each) => each.map(space.key));
  const effects = useEffects(state.seq, designs, keys);
  const allChanges = designs.map((design) => changesBetween(space, from, design));
  const names = allChanges.map((changes) => inWords(changes, { figures: false }));
  const glance = (glanced: Design | null) => () => store.setState({ glanced });
  const offer = keys.join(' ');
  // An option that goes while it is under the pointer is never left.
  useEffect(() => () => store.setState({ glanced: null }), [store, offer]);
  const Row = onPick ? 'label' : 'div';
  return (
    <ul className={classes.options}>
      {offered.map((candidate, place) => {
        const { design, feasibility } = candidate;
        const changes = allChanges[place];
        // Where words alone would name two alike, their sizes tell them apart.
        const figures = names.indexOf(names[place]) !== names.lastIndexOf(names[place]);
        const objective = best?.outcome.objective;
        const remark =
          candidate.reason ?? (place === 0 && objective && purposeOf(state, candidate, objective));
        const turn = markedKeys.indexOf(keys[place]);
        return (
          <li
            key={keys[place]}
            data-origin={candidate.origin}
            data-marked={turn >= 0 || undefined}
            title={detailsOf(candidate, `${upperFirst(inWords(changes))}\n${space.label(design)}`)}
            onPointerEnter={glance(design)}
            onPointerLeave={glance(null)}
            onFocus={glance(design)}
            onBlur={glance(null)}
          >
            <Row className={classes.option}>
              {onPick && (
                <input type="radio" name="next-design" checked={turn === 0} onChange={() => onPick(design)} />
              )}
              <ChangeThumbnail space={space} from={from} to={design} />
              <span className={classes.words}>
                <span className={classes.name}>
                  {upperFirst(inWords(changes, { figures }))}
                  {!onPick && turn >= 0 && <small> chosen</small>}
                  {feasibility < LIKELY && <em> {formatPercent(feasibility)} feasible</em>}
                </span>
                <span className={classes.effects}>
                  <b>{expectationOf(candidate, objective)}</b>
                  {effects.get(keys[place])?.map(({ words, kind }) => (
                    <span key={words} data-kind={kind}>
                      {' '}
                      {words}
                    </span>
                  ))}
                </span>
                {remark && (
                  <span className={classes.remark}>
                    {candidate.origin === 'claude' && <b>Claude: </b>}
                    {remark}
                  </span>
                )}
              </span>
            </Row>
          </li>
        );
      })}
    </ul>
  );
}
