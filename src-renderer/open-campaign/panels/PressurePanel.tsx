import { useQueries } from '@tanstack/react-query';
import type { JSX } from 'react';
import { BAND_SAMPLES } from '../../../src-shared/band.ts';
import { evaluationOf, subjectName } from '../../../src-shared/campaign/subject.ts';
import type { Evaluation } from '../../../src-shared/evaluation.ts';
import { pressureFigure } from '../../../src-shared/figure/section.ts';
import { isSolved, type PointResult } from '../../../src-shared/flow.ts';
import { formatFixed } from '../../../src-shared/format.ts';
import { formatMeasure } from '../../../src-shared/measures/measure.ts';
import { OUTPUTS } from '../../../src-shared/measures/point.ts';
import { evaluatorOf, sourceOf } from '../../../src-shared/problem/evaluators.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { Chart } from '../../chart/Chart.tsx';
import { Plot } from '../../chart/Plot.tsx';
import { Panel } from '../../components/Panel.tsx';
import { Placeholder } from '../../components/Placeholder.tsx';
import { earlierBriefAt, useParam } from '../derived.ts';
import type { Drawn } from '../drawn.ts';
import { useCampaign } from '../store.ts';
import { PointPicker } from './PointPicker.tsx';

/** A lift that was given is no news. */
function coefficientsOf(result: PointResult | undefined, atGivenLift: boolean): string | null {
  if (!result || !isSolved(result)) return null;
  if (result.status === 'unconfirmed') return 'unconfirmed';
  if (result.samples) return `at CL\u00a0${formatFixed(result.samples[(BAND_SAMPLES - 1) / 2].cl, 2)}`;
  const drag = `CD\u00a0${formatMeasure(OUTPUTS.cd, result.cd)}`;
  return atGivenLift ? drag : `CL\u00a0${formatMeasure(OUTPUTS.cl, result.cl)}, ${drag}`;
}

function whyNone(evaluation: Evaluation | null, problem: Problem): string {
  if (evaluatorOf(problem).byHand) return 'Results entered by hand carry no pressures.';
  if (!evaluation) return 'The pressure distribution appears once a design is solved.';
  if (sourceOf(evaluation).lookedUp)
    return 'These results are looked up, not solved, so they carry no pressures.';
  return 'No pressures are stored with this result.';
}

interface PressurePanelProps {
  drawn: Drawn[];
  point: number;
  /** Absent where the point is chosen elsewhere. */
  onPoint?: (point: number) => void;
  /** In the Steer view, where it is drawn light. */
  live?: boolean;
}

export function PressurePanel({ drawn, point, onPoint, live }: PressurePanelProps): JSX.Element {
  const shown = useCampaign((campaign) => campaign.shown);
  const { id } = useParam();
  const seq = useCampaign(earlierBriefAt);
  const solved = drawn.filter(({ subject }) => evaluationOf(shown, subject));
  const stored = useQueries({
    queries: solved.map(({ subject }) => ({
      // A result that came without pressures gains them when the solver confirms it.
      queryKey: [
        'pressures',
        id,
        subject,
        shown.briefs.length,
        evaluationOf(shown, subject)?.points.map(({ status }) => status),
      ],
      queryFn: () =>
        unwrap(
          campaignApi.pressures[':subject'].$get({ param: { id, subject: String(subject) }, query: { seq } }),
        ),
    })),
  });
  const curves = solved.flatMap((each, place) => {
    const pressure = stored[place].data?.pressures?.[point];
    return pressure ? [{ ...each, pressure, faint: each.subject === 'baseline' }] : [];
  });
  const focus = drawn.at(-1);
  const evaluation = focus ? evaluationOf(shown, focus.subject) : null;
  const result = evaluation?.points[point];
  const failure =
    focus && result && !isSolved(result)
      ? `${subjectName(focus.subject)} has no result here. ${result.cause}`
      : null;
  const { problem } = shown;
  const Drawing = live ? Chart : Plot;
  return (
    <Panel
      title="Pressure"
      note={coefficientsOf(result, problem.points[point].cl !== undefined)}
      actions={onPoint && <PointPicker problem={problem} value={point} onChange={onPoint} />}
      flush
    >
      {curves.length === 0 || failure ? (
        <Placeholder>
          {failure ??
            stored.find(({ error }) => error)?.error?.message ??
            (stored.some(({ isPending }) => isPending) ? '' : whyNone(evaluation, problem))}
        </Placeholder>
      ) : (
        <Drawing figure={pressureFigure(curves)} />
      )}
    </Panel>
  );
}
