import { Button, Group, Table, Text } from '@mantine/core';
import type { JSX } from 'react';
import { Link } from 'wouter';
import { baselineObjective, bestOf } from '../../../src-shared/campaign/best.ts';
import type { Observation } from '../../../src-shared/campaign/observation.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { describeRegion } from '../../../src-shared/campaign/trail.ts';
import { type Evaluation, isSolved } from '../../../src-shared/flow.ts';
import {
  formatCoefficient,
  formatCount,
  formatObjective,
  formatPercent,
} from '../../../src-shared/format.ts';
import { direction, pointName } from '../../../src-shared/problem/assess.ts';
import { Block, Notice } from '../review/Block.tsx';
import { useObjectiveSymbol, useParam, useSpace } from '../store/derived.ts';
import { useCampaign } from '../store/store.ts';
import { ExtendBudget } from './ExtendBudget.tsx';

const SOURCES: Record<Evaluation['source'], string> = {
  xfoil: 'solved by XFOIL and confirmed',
  pool: 'looked up, not solved here',
  manual: 'entered by hand',
  command: 'from your program',
};
const COLUMNS = { alpha: 'α (°)', cl: 'CL', cd: 'CD', cm: 'CM' } as const;

function againstBaseline(state: CampaignState, objective: number | null): string | null {
  const baseline = baselineObjective(state);
  if (!baseline || objective === null) return null;
  const gain = (direction(state.problem) * (objective - baseline)) / Math.abs(baseline);
  return `${formatPercent(Math.abs(gain), 1)} ${gain < 0 ? 'worse' : 'better'} than the baseline`;
}

function Best({ best }: { best: Observation }): JSX.Element {
  const live = useCampaign((campaign) => campaign.live);
  const symbol = useObjectiveSymbol();
  const space = useSpace();
  const names = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];
  const rows = best.evaluation.points
    .filter(isSolved)
    .map((point, index) => [
      pointName(live.problem, index),
      ...names.map((name) => formatCoefficient(name, point[name])),
    ]);
  return (
    <Block title={`Best design, #${best.index + 1}`} note={SOURCES[best.evaluation.source]}>
      <Group gap="xs" align="baseline">
        <Text fz={24} fw={600} c="best" lh={1.2}>
          {symbol} {formatObjective(best.outcome.objective)}
        </Text>
        <Text size="sm">{againstBaseline(live, best.outcome.objective)}</Text>
      </Group>
      <Text size="sm">{space.label(best.design)}</Text>
      <Table
        fz="xs"
        verticalSpacing={3}
        horizontalSpacing={0}
        data={{ head: ['At', ...Object.values(COLUMNS)], body: rows }}
      />
    </Block>
  );
}

export function Finished(): JSX.Element {
  const { id } = useParam();
  const live = useCampaign((campaign) => campaign.live);
  const space = useSpace();
  const best = bestOf(live);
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
            <Button size="xs" component={Link} href={`/campaigns/${id}?tab=analysis`}>
              Analyse and export it
            </Button>
          )}
          {spent && <ExtendBudget size="xs" variant="default" />}
          <Button size="xs" variant="default" component={Link} href={`/new?from=${id}`}>
            New campaign from these results…
          </Button>
        </Group>
      </Block>
    </>
  );
}
