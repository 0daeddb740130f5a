import { Anchor } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { isEqual } from 'es-toolkit';
import { type JSX, useRef } from 'react';
import { flushSync } from 'react-dom';
import { Link } from 'wouter';
import { designsAfterChange } from '../../../src-shared/campaign/brief-effect.ts';
import { briefOf } from '../../../src-shared/campaign/state.ts';
import { type LimitLine, limitAt } from '../../../src-shared/problem/brief-lines.ts';
import { describeObjective, direction } from '../../../src-shared/problem/objective.ts';
import { pointTitle } from '../../../src-shared/problem/operating-points.ts';
import type { Problem, Sides } from '../../../src-shared/problem/schema.ts';
import { type LimitPlace, withLimit } from '../../../src-shared/problem/with-limit.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { Form } from '../../components/Form.tsx';
import {
  briefFault,
  briefShown,
  draftBrief,
  draftChange,
  limitsShown,
} from '../../open-campaign/brief-draft.ts';
import { useParam } from '../../open-campaign/derived.ts';
import { useCampaign, useCampaignStore } from '../../open-campaign/store.ts';
import { Block } from '../review/Block.tsx';
import { LimitPrice, OtherPrices } from '../tradeoff/Prices.tsx';
import { AddLimitMenu } from './AddLimitMenu.tsx';
import classes from './Brief.module.css';
import { DraftedChange } from './DraftedChange.tsx';
import { LimitRow } from './LimitRow.tsx';
import { PointLine } from './PointLine.tsx';

/** No worse than the baseline is what is mostly meant. Where that means nothing, the limit starts blank. */
function firstSides({ shape }: Problem, { measure: { better } }: LimitLine): Sides {
  return shape.baseline && better ? { [better > 0 ? 'min' : 'max']: 'baseline' } : {};
}

/** The limits and points of the step on screen, each edited in its line. */
export function BriefPanel(): JSX.Element {
  const store = useCampaignStore();
  const param = useParam();
  const list = useRef<HTMLUListElement>(null);
  const inForce = useCampaign(({ shown }) => briefOf(shown));
  const posed = useCampaign(({ shown }) => shown.problem);
  const problem = useCampaign(briefShown);
  const places = useCampaign(limitsShown);
  const drafted = useCampaign(draftBrief);
  const readOnly = useCampaign(({ cursor, running }) => cursor !== null || running !== null);
  const apply = useMutation({
    meta: { failure: 'The brief was not changed' },
    mutationFn: () => {
      const { briefDraft, live } = store.getState();
      const json = { problem, from: briefDraft?.from, designs: designsAfterChange(live) };
      return unwrap(campaignApi.brief.$post({ param, json }));
    },
  });

  function add(line: LimitLine): void {
    flushSync(() =>
      draftChange(store, withLimit(problem, { ...line.place, ...firstSides(problem, line) }), line.place),
    );
    list.current?.querySelector<HTMLElement>(`:scope > :nth-child(${places.length + 1}) input`)?.focus();
  }

  function pointsFor({ place, limit }: LimitLine) {
    const isNew = isEqual(limitAt(inForce, place).limit, {});
    if (!isNew || place.point === undefined || problem.points.length === 1) return undefined;
    const at = (point: number): LimitPlace => ({ ...place, point });
    return {
      choices: problem.points.flatMap((_, point) =>
        point !== place.point && places.some((each) => isEqual(each, at(point)))
          ? []
          : { value: String(point), label: pointTitle(problem, point) },
      ),
      onPick: (point: number) =>
        draftChange(
          store,
          withLimit(withLimit(problem, place), { ...at(point), ...limit }),
          at(point),
          place,
        ),
    };
  }

  return (
    <Block
      title="Brief"
      note={`${direction(posed) > 0 ? 'most' : 'least'} ${describeObjective(posed).symbol}`}
      actions={!readOnly && <AddLimitMenu problem={problem} taken={places} onAdd={add} />}
    >
      <Form onSubmit={() => drafted && !briefFault(drafted) && !apply.isPending && apply.mutate()}>
        <ul ref={list} className={classes.lines}>
          {places.map((place, row) => {
            const [line, old] = [problem, inForce].map((each) => limitAt(each, place));
            return (
              <LimitRow
                key={row}
                line={line}
                inForce={old}
                price={isEqual(line.limit, old.limit) && <LimitPrice line={old} />}
                readOnly={readOnly}
                points={pointsFor(line)}
                onChange={(limit) => draftChange(store, withLimit(problem, { ...place, ...limit }))}
              />
            );
          })}
          {problem.points.map((point, place) => (
            <PointLine
              key={`point ${place}`}
              name={pointTitle(problem, place)}
              point={point}
              isWeighted={problem.points.length > 1}
              readOnly={readOnly}
              onChange={(changed) =>
                draftChange(store, { ...problem, points: problem.points.with(place, changed) })
              }
            />
          ))}
        </ul>
        {!drafted && <OtherPrices />}
        {drafted && !readOnly && <DraftedChange problem={drafted} isPending={apply.isPending} />}
      </Form>
      {!readOnly && !drafted && (
        <Anchor component={Link} href={`/campaigns/${param.id}/brief`} size="xs" w="fit-content">
          Change the brief…
        </Anchor>
      )}
    </Block>
  );
}
