import { Button, Group, Loader, Text } from '@mantine/core';
import type { JSX, ReactNode } from 'react';
import { Link } from 'wouter';
import type { PolarView } from '../../../src-shared/figure/polar.ts';
import { sourceOf } from '../../../src-shared/problem/evaluators.ts';
import { Hint } from '../../components/controls.tsx';
import { Panel } from '../../components/Panel.tsx';
import { Empty, Failed, Loading } from '../../components/States.tsx';
import shared from '../workbench.module.css';
import { type SolvedDesign, solvedCurve } from './curves.ts';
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
        <Button variant="default" component={Link} href="/settings">
          Open Settings
        </Button>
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
  designs: SolvedDesign[];
  polars: Polars;
  point: number;
  note: string;
  actions: ReactNode;
  className: string;
}

/** XFOIL's full polars of some designs, at one operating point's flow. */
export function PolarPanel({ designs, polars, point, actions, ...panel }: PolarPanelProps): JSX.Element {
  const { found, solving, error } = polars;
  const curves = designs.map((design, place) =>
    solvedCurve(
      found[place] ? design : { ...design, name: `${design.name} (no polar yet)` },
      found[place],
      Math.min(point, design.conditions.length - 1),
    ),
  );
  const drawn = found.some(Boolean);
  const measured = designs.some(({ evaluation }) => evaluation && !sourceOf(evaluation).repeatable);
  const remark = `Lines are XFOIL's confirmed solves; dots are the design points${measured ? ', from your own results' : ''}.`;
  const controls = (
    <>
      {solving && <Solving polars={polars} />}
      {!solving && (drawn || error === null) && found.includes(null) && (
        <Button size="compact-sm" onClick={polars.solve}>
          Solve polars
        </Button>
      )}
      {actions}
    </>
  );
  return (
    <Panel title="Polars" flush actions={controls} {...panel}>
      {drawn ? (
        <div className={shared.column}>
          {error !== null && (
            <Text size="xs" c="failed" px="sm" pb={4} role="alert">
              {error}
            </Text>
          )}
          <div className={shared.fill}>
            <PolarPlots curves={curves} views={ALL_VIEWS} remark={remark} />
          </div>
        </div>
      ) : (
        <NoneYet polars={polars} />
      )}
    </Panel>
  );
}
