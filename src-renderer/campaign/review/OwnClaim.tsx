import { Button, Modal, NativeSelect, NumberInput, SimpleGrid, Stack } from '@mantine/core';
import { upperFirst } from 'es-toolkit';
import { type JSX, useState } from 'react';
import type { Observation } from '../../../src-shared/campaign/observation.ts';
import { handleNamed, handlesOf } from '../../../src-shared/claims/change.ts';
import type { Effect } from '../../../src-shared/claims/claim.ts';
import {
  bandValues,
  isOfStall,
  isTransition,
  type Site,
  sitesOf,
} from '../../../src-shared/claims/effect.ts';
import { siteName } from '../../../src-shared/claims/words.ts';
import { isSolved } from '../../../src-shared/flow.ts';
import { axisTitle } from '../../../src-shared/format.ts';
import { POINT_MEASURES, type PointMeasureName } from '../../../src-shared/measures/point.ts';
import { evaluatorOf } from '../../../src-shared/problem/evaluators.ts';
import { describeObjective } from '../../../src-shared/problem/objective.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { DialogButtons, Hint } from '../../components/controls.tsx';
import { useSpace } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { useTestClaim } from './use-test-claim.ts';

const OFFERED: PointMeasureName[] = [
  'cd',
  'liftToDrag',
  'transitionTop',
  'transitionBottom',
  'clMax',
  'stallAlpha',
  'cm',
  'cpMin',
  'cl',
];

/** Only a cheap solver is asked for more than the results give. */
function measuresOffered(problem: Problem, { evaluation }: Observation): PointMeasureName[] {
  const results = evaluation.points.filter(isSolved);
  return OFFERED.filter(
    (name) =>
      evaluatorOf(problem).cheap ||
      results.some((result) => Number.isFinite(POINT_MEASURES[name].read(result))),
  );
}

/** Each point as a whole and, but for the stall, the ends and the middle of its band. */
function sitesOffered(problem: Problem, measure: Effect['measure']): Site[] {
  const alongBands = isOfStall({ measure }) ? [] : sitesOf(problem).filter(({ at }) => at !== undefined);
  return [...bandValues(problem).map((_, point) => ({ point })), ...alongBands];
}

/** The expert's own claim about a design: a lever and a way, a measure, a point and a way. */
export function OwnClaim({ subject, onClose }: { subject: Observation; onClose: () => void }): JSX.Element {
  const problem = useCampaign(({ live }) => live.problem);
  const space = useSpace();
  const handles = handlesOf(space);
  const [handle, setHandle] = useState(handles[0]);
  const [sign, setSign] = useState(1);
  const [size, setSize] = useState<number | string>(handle.step);
  const [measure, setMeasure] = useState<Effect['measure']>('cd');
  const [place, setPlace] = useState(0);
  const [way, setWay] = useState<Effect['way']>('down');
  const test = useTestClaim();

  const sites = sitesOffered(problem, measure);
  const site = sites[place] ?? sites[0];
  const [rise, fall] = [1, -1].map((way) => upperFirst(handle.phrase(subject.design, way).words));
  const [up, down] = isTransition({ measure }) ? ['Move aft', 'Move forward'] : ['Rise', 'Fall'];
  function submit(): void {
    const effect = { measure, ...(measure !== 'objective' && site), way };
    const statement = {
      lever: handle.name,
      amount: sign * Number(size),
      effects: [effect],
      from: subject.index,
    };
    test.mutate({ statement, by: 'expert' }, { onSuccess: onClose });
  }
  function chooseLever(name: string): void {
    const chosen = handleNamed(space, name);
    setHandle(chosen);
    setSize(chosen.step);
  }
  return (
    <Modal opened onClose={onClose} title={`Your claim about #${subject.index + 1}`} size="lg">
      <Stack gap="sm">
        <SimpleGrid cols={3} spacing="xs">
          <NativeSelect
            label="Lever"
            data={handles.map(({ name, label }) => ({ value: name, label }))}
            value={handle.name}
            onChange={({ currentTarget }) => chooseLever(currentTarget.value)}
            data-autofocus
          />
          <NativeSelect
            label="Change"
            data={[
              { value: '1', label: rise },
              { value: '-1', label: fall },
            ]}
            value={String(sign)}
            onChange={({ currentTarget }) => setSign(Number(currentTarget.value))}
          />
          <NumberInput
            label={axisTitle({ label: 'By', unit: handle.unit })}
            allowNegative={false}
            hideControls
            value={size}
            onChange={setSize}
          />
          <NativeSelect
            label="Measure"
            data={[
              ...measuresOffered(problem, subject).map((value) => ({
                value,
                label: POINT_MEASURES[value].label,
              })),
              { value: 'objective', label: `The objective, ${describeObjective(problem).symbol}` },
            ]}
            value={measure}
            onChange={({ currentTarget }) => setMeasure(currentTarget.value as Effect['measure'])}
          />
          <NativeSelect
            label="At"
            disabled={measure === 'objective'}
            data={sites.map((each, value) => ({
              value: String(value),
              label: upperFirst(siteName(problem, each)),
            }))}
            value={String(sites.indexOf(site))}
            onChange={({ currentTarget }) => setPlace(Number(currentTarget.value))}
          />
          <NativeSelect
            label="Should"
            data={[
              { value: 'up', label: up },
              { value: 'down', label: down },
            ]}
            value={way}
            onChange={({ currentTarget }) => setWay(currentTarget.value as Effect['way'])}
          />
        </SimpleGrid>
        <Hint>
          The test compares this design with one that differs in that change alone, and takes one design of
          the budget. Where a limit bars the change, the opposite one is tried.
        </Hint>
        <DialogButtons onCancel={onClose}>
          <Button disabled={!(Number(size) > 0)} loading={test.isPending} onClick={submit}>
            Test this claim
          </Button>
        </DialogButtons>
      </Stack>
    </Modal>
  );
}
