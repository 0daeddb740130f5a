import { Button, Group, Table, Text } from '@mantine/core';
import type { JSX } from 'react';
import { Link } from 'wouter';
import { againstBaseline } from '../../../src-shared/campaign/baseline.ts';
import { bestOf } from '../../../src-shared/campaign/best.ts';
import type { Observation } from '../../../src-shared/campaign/observation.ts';
import { describeRegion } from '../../../src-shared/campaign/trail.ts';
import { isSolved } from '../../../src-shared/flow.ts';
import { formatCount, formatObjective } from '../../../src-shared/format.ts';
import { formatMeasure, headingOf } from '../../../src-shared/measures/measure.ts';
import { sourceOf } from '../../../src-shared/problem/evaluators.ts';
import { measuresShown } from '../../../src-shared/problem/needs.ts';
import { pointName } from '../../../src-shared/problem/operating-points.ts';
import { LinkButton } from '../../components/controls.tsx';
import { useObjectiveSymbol, useParam, useSpace } from '../../open-campaign/derived.ts';
import { MeasureBaseline } from '../../open-campaign/manual/MeasureBaseline.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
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

function Best({ best }: { best: Observation }): JSX.Element {
  const live = useCampaign((campaign) => campaign.live);
  const symbol = useObjectiveSymbol();
  const space = useSpace();
  const measures = measuresShown(live.problem);
  const rows = best.evaluation.points
    .filter(isSolved)
    .map((point, index) => [
      pointName(live.problem, index),
      ...measures.map((measure) => formatMeasure(measure, measure.read(point))),
    ]);
  return (
    <Block title={`Best design, #${best.index + 1}`} note={sourceOf(best.evaluation).provenance.best}>
      <Text fz={24} fw={600} c="best" lh={1.2}>
        {symbol} {formatObjective(best.outcome.objective)}
      </Text>
      <Text size="sm">{space.label(best.design)}</Text>
      <AgainstBaseline />
      <Table
        fz="xs"
        verticalSpacing={3}
        horizontalSpacing={0}
        data={{ head: ['At', ...measures.map(headingOf)], body: rows }}
      />
    </Block>
  );
}

export function Finished(): JSX.Element {
  const { id } = useParam();
  const live = useCampaign((campaign) => campaign.live);
  const space = useSpace();
  const best = bestOf(live);
  const select = useCampaign((campaign) => campaign.select);
  const spent = live.remaining <= 0;
  return (
    <>
      {best ? (
        <Best best={best} />
      ) : (
        <Block title="No design qualifies as the best">
          <Text size="sm">
            None was both confirmed and within every limit. Search on, or loosen the limits in a new campaign.
          </Text>
          <AgainstBaseline />
        </Block>
      )}
      <Block
        title="What next"
        note={
          spent
            ? `all ${formatCount(live.observations.length, 'design')} of the budget are spent`
            : 'every design has been tried'
        }
      >
        {live.lock && (
          <Notice>
            Your region is still locked: {describeRegion(space, live.lock)}. A longer search stays inside it
            until you unlock it in a review.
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
    </>
  );
}
