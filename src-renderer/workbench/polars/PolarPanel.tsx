import { Button, Group, Loader, Text } from '@mantine/core';
import type { JSX } from 'react';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { conditionsOf, evaluationOf } from '../../../src-shared/campaign/subject.ts';
import { type PolarView, solvedCurve } from '../../../src-shared/figure/polar.ts';
import type { Styled } from '../../../src-shared/figure/section.ts';
import { describeFlow } from '../../../src-shared/problem/describe-point.ts';
import { sourceOf } from '../../../src-shared/problem/evaluators.ts';
import { Hint, LinkButton } from '../../components/controls.tsx';
import { Panel } from '../../components/Panel.tsx';
import { Empty, Failed, Loading } from '../../components/States.tsx';
import { PointPicker } from '../../open-campaign/panels/PointPicker.tsx';
import { PolarPlots } from './PolarPlots.tsx';
import type { Polars } from './use-polars.ts';

const ALL_VIEWS: PolarView[] = ['drag', 'lift', 'liftToDrag', 'moment', 'transition'];

function Solving({ polars: { found, stop } }: { polars: Polars }): JSX.Element {
  return (
    <Group gap="xs" wrap="nowrap" role="status">
      <Loader size={14} color="var(--fw-accent)" />
      <Hint>
        Solving: {found.filter(Boolean).length} of {found.length} done
      </Hint>
      <Button size="compact-xs" variant="default" onClick={stop}>
        Stop
      </Button>
    </Group>
  );
}

function NoneYet({ polars: { found, solving, error, solve } }: { polars: Polars }): JSX.Element {
  if (error !== null) {
    return (
      <Failed title="The polars were not solved" message={error} onRetry={solve}>
        <LinkButton href="/settings">Open Settings</LinkButton>
      </Failed>
    );
  }
  if (solving) return <Loading label="XFOIL is sweeping the angle of attack, and confirming each point" />;
  if (found.includes(undefined)) return <Loading />;
  return (
    <Empty
      title="No polars are stored yet"
      hint="Solve them to see what is lost away from the design points. XFOIL takes a few seconds, and they are then kept with the campaign."
    />
  );
}

interface PolarPanelProps {
  /** In the order of the sources of `polars`. */
  designs: (Styled & { state: CampaignState; subject: Subject })[];
  polars: Polars;
  point: number;
  onPoint: (point: number) => void;
  className: string;
}

/** XFOIL's full polars of some designs, at one operating point's flow. */
export function PolarPanel({ designs, polars, point, onPoint, className }: PolarPanelProps): JSX.Element {
  const { found, solving, error } = polars;
  const pointIn = ({ problem }: CampaignState): number => Math.min(point, problem.points.length - 1);
  const flows = designs.map(({ state, subject }) =>
    describeFlow(conditionsOf(state, subject)[pointIn(state)]),
  );
  const alike = new Set(flows).size === 1;
  const curves = designs.map(({ name, color, state, subject }, place) => ({
    name: `${alike ? '' : `${flows[place]}: `}${name}${found[place] ? '' : ' (no polar yet)'}`,
    color,
    ...solvedCurve(state, subject, pointIn(state), found[place]),
  }));
  const drawn = found.some(Boolean);
  const measured = designs
    .map(({ state, subject }) => evaluationOf(state, subject))
    .some((evaluation) => evaluation && !sourceOf(evaluation).repeatable);
  const remark = `Lines are XFOIL's confirmed solves; dots are the design points${measured ? ', from your own results' : ''}.`;
  const controls = (
    <>
      {solving && <Solving polars={polars} />}
      {!solving && (drawn || error === null) && found.includes(null) && (
        <Button size="compact-sm" onClick={polars.solve}>
          Solve polars
        </Button>
      )}
      <PointPicker problem={designs[0].state.problem} value={pointIn(designs[0].state)} onChange={onPoint} />
    </>
  );
  return (
    <Panel
      title="Polars"
      flush
      actions={controls}
      note={alike ? flows[0] : 'each in its own flow'}
      className={className}
    >
      {drawn ? (
        <>
          {error !== null && (
            <Text size="xs" c="failed" px="sm" pb={4} role="alert">
              {error}
            </Text>
          )}
          <PolarPlots curves={curves} views={ALL_VIEWS} remark={remark} />
        </>
      ) : (
        <NoneYet polars={polars} />
      )}
    </Panel>
  );
}
