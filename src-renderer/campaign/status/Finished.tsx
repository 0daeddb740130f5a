import { Button, Group, Table, type TableData, Text } from '@mantine/core';
import { unzip } from 'es-toolkit';
import type { JSX } from 'react';
import { Link } from 'wouter';
import { againstBaseline } from '../../../src-shared/campaign/baseline.ts';
import { isConfirmed } from '../../../src-shared/campaign/best.ts';
import { nameResult } from '../../../src-shared/campaign/design-name.ts';
import { bestOrNearest, describeNearest } from '../../../src-shared/campaign/nearest.ts';
import type { Observation } from '../../../src-shared/campaign/observation.ts';
import { hasMetTargets } from '../../../src-shared/campaign/progress.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { describeRegion } from '../../../src-shared/campaign/trail.ts';
import { isSolved, type SolvedPoint } from '../../../src-shared/flow.ts';
import { formatCount, formatObjective } from '../../../src-shared/format.ts';
import { headingOf } from '../../../src-shared/measures/measure.ts';
import { COEFFICIENTS } from '../../../src-shared/measures/point.ts';
import { sourceOf } from '../../../src-shared/problem/evaluators.ts';
import { measuresShown } from '../../../src-shared/problem/needs.ts';
import { pointName } from '../../../src-shared/problem/operating-points.ts';
import { cellOf, noteOnBands } from '../../../src-shared/problem/point-columns.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { describeTargets, targetMargins } from '../../../src-shared/problem/targets.ts';
import { LinkButton } from '../../components/controls.tsx';
import { useObjectiveSymbol, useParam, useSpace } from '../../open-campaign/derived.ts';
import { GivenUp } from '../../open-campaign/flow/GivenUp.tsx';
import { MeasureBaseline } from '../../open-campaign/manual/MeasureBaseline.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import { BriefPanel } from '../brief/BriefPanel.tsx';
import { Block, Notice } from '../review/Block.tsx';
import { ExtendBudget } from './ExtendBudget.tsx';

function AgainstBaseline(): JSX.Element | null {
  const comparison = againstBaseline(useCampaign(({ live }) => live));
  if (!comparison) return null;
  if (comparison.beaten === false) return <Notice>{comparison.words}</Notice>;
  return (
    <Text size="sm">
      {comparison.words} <MeasureBaseline />
    </Text>
  );
}

const HELD = 'On the panelling that favours it least, so it can be a little worse than the table gives.';

/** The column is narrow, so a wide table is turned to run down it. */
function resultTable(problem: Problem, points: SolvedPoint[]): TableData {
  const measures = measuresShown(problem);
  const rows = [
    ['At', ...measures.map(headingOf)],
    ...points.map((point, index) => [
      pointName(problem, index),
      ...measures.map((measure) => cellOf(measure, point)),
    ]),
  ];
  const isWide = measures.length > COEFFICIENTS.length || points.some(({ samples }) => samples);
  const [head, ...body] = isWide && points.length < measures.length ? unzip(rows) : rows;
  return { head, body, caption: noteOnBands(problem) ?? undefined };
}

function Result({ shown: { index, design, outcome, evaluation } }: { shown: Observation }): JSX.Element {
  const live = useCampaign((campaign) => campaign.live);
  const symbol = useObjectiveSymbol();
  const missed = describeNearest(live);
  const targets = describeTargets(
    targetMargins(live.problem, evaluation.points, live.baseline?.points ?? null),
  );
  return (
    <Block
      title={missed ? 'No design meets every limit' : `Best design, #${index + 1}`}
      note={isConfirmed(evaluation) && sourceOf(evaluation).provenance.best}
    >
      {missed && <Notice>{missed}</Notice>}
      <Text
        fz={24}
        fw={600}
        c={missed ? undefined : 'best'}
        lh={1.2}
        title={evaluation.points.some((point) => 'panellings' in point) ? HELD : undefined}
      >
        {symbol} {formatObjective(outcome.objective)}
      </Text>
      <Text size="sm">{nameResult(live, design)}</Text>
      {targets && <Text size="sm">{targets}</Text>}
      <AgainstBaseline />
      <Table.ScrollContainer minWidth={0} type="native" tabIndex={0}>
        <Table
          fz="xs"
          verticalSpacing={3}
          horizontalSpacing={4}
          data={resultTable(live.problem, evaluation.points.filter(isSolved))}
        />
      </Table.ScrollContainer>
    </Block>
  );
}

function whyFinished(state: CampaignState): string {
  if (hasMetTargets(state)) return 'every target is met';
  if (state.finishedEarly) return `you finished it after ${formatCount(state.observations.length, 'design')}`;
  if (state.remaining > 0) return 'every design has been tried';
  return `all ${formatCount(state.observations.length, 'design')} of the budget are spent`;
}

export function Finished(): JSX.Element {
  const { id } = useParam();
  const live = useCampaign((campaign) => campaign.live);
  const space = useSpace();
  const best = bestOrNearest(live);
  const select = useCampaign((campaign) => campaign.select);
  const spent = live.remaining <= 0 && !hasMetTargets(live);
  return (
    <>
      {best ? (
        <Result shown={best} />
      ) : (
        <Block title="No design qualifies as the best">
          <Text size="sm">
            None was both confirmed and within every limit. Search on, or loosen the limits in the brief.
          </Text>
          <AgainstBaseline />
        </Block>
      )}
      {live.best !== null && live.problem.shape.baseline && (
        <Block title="What it gave up" note="against the baseline">
          <GivenUp />
        </Block>
      )}
      <Block title="What next" note={whyFinished(live)}>
        {live.lock && (
          <Notice>
            Your region is still locked: {describeRegion(space, live.lock)}.{' '}
            {live.lockIsLimit && 'The best is the best inside it. '}A longer search stays inside it until you
            unlock it in a review.
          </Notice>
        )}
        <Group gap={6}>
          {best && (
            <Button
              size="xs"
              component={Link}
              href={`/campaigns/${id}?tab=analysis`}
              onClick={() => select(null)}
            >
              Analyse and export it
            </Button>
          )}
          {spent && <ExtendBudget size="xs" variant="default" />}
          <LinkButton size="xs" href={`/new?from=${id}`}>
            New campaign from these results…
          </LinkButton>
        </Group>
      </Block>
      <BriefPanel />
    </>
  );
}
