import { useCallbackRef } from '@mantine/hooks';
import { useMemo } from 'react';
import { chosenAt } from '../../../src-shared/campaign/designs.ts';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import { problemInForce } from '../../../src-shared/campaign/lock.ts';
import { designOf } from '../../../src-shared/campaign/subject.ts';
import type { Design, DesignSpace } from '../../../src-shared/problem/design.ts';
import type { Reshaped } from '../../../src-shared/problem/reshape.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { useKept } from '../../components/use-kept.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { useSubject } from '../../open-campaign/subjects.ts';
import type { PacedQuery } from '../../open-campaign/use-paced-query.ts';
import { applied, isSameControl, type Move, targetOf } from './moves.ts';
import type { Predictions } from './prediction.ts';
import { usePredictions } from './use-predictions.ts';

const MOST_UNDONE = 100;

interface History {
  origin: Subject | null;
  /** The shapes that undo goes back to, the latest last, and those that redo goes on to, the next last. */
  past: Design[];
  future: Design[];
  /** The shape as it was before `move`. */
  base: Design;
  move: Move | null;
}

export interface Shaped {
  /** With a lock among its limits. */
  space: DesignSpace;
  origin: Subject | null;
  start: Design;
  design: Design;
  moved: boolean;
}

/** The sketch as it was last predicted. A move leaves it as it is, so its panels are drawn once for each answer. */
export interface Forecast extends Shaped {
  predicted: Omit<PacedQuery<Predictions>, 'stale'>;
}

/** A design that the expert is shaping, from the one in focus. */
export interface Sketch extends Shaped, Reshaped {
  /** The latest, until it is undone. */
  move: Move | null;
  forecast: Forecast;
  /** Whether the forecast is of an earlier shape. */
  stale: boolean;
  shape(move: Move): void;
  /** Each is absent when there is nothing for it to do. */
  undo?: () => void;
  redo?: () => void;
  reset?: () => void;
}

export function useSketch(): Sketch {
  const id = useCampaign((campaign) => campaign.id);
  const space = useCampaign(({ shown }) => designSpace(problemInForce(shown)));
  const subject = useSubject();
  const [saved, save] = useKept<History | null>(`shaping.${id}`, null);
  // A sketch keeps its own origin, past a new best or a reload, and gives way only to a design that is picked.
  const history = useCampaign(({ selected, shown }) => {
    const isHeld = typeof saved?.origin !== 'number' || chosenAt(shown, saved.origin);
    return isHeld && (selected === null || selected === saved?.origin) ? saved : null;
  });
  const origin = history ? history.origin : subject;
  const first = useCampaign(({ shown }) => (origin === null ? null : designOf(shown, origin))) ?? space.home;
  const { past = [], future = [], base: kept = first, move = null } = history ?? {};
  // The brief may have changed the bounds since a shape was made.
  const [start, base] = useMemo(() => [space.snap(first), space.snap(kept)], [space, first, kept]);

  const local = useMemo(() => applied(space, base, move), [space, base, move]);
  const towards = move?.kind === 'pressure' ? { point: move.point, targets: [targetOf(move)] } : undefined;
  const query = usePredictions(local?.design ?? base, towards);
  const followed = query.data && space.key(query.data.asked) === space.key(base) ? query.data.reshaped : null;
  const { design, stoppedBy } = local ?? followed ?? { design: base, stoppedBy: null };
  const moved = space.key(design) !== space.key(start);

  const { data: answer, error, refetch, stale } = query;
  const answered = answer ? (answer.reshaped?.design ?? answer.asked) : design;
  const forecast = useMemo((): Forecast => {
    const held = space.snap(answered);
    const predicted = { data: answer?.predictions, error, refetch };
    return { space, origin, start, design: held, moved: space.key(held) !== space.key(start), predicted };
  }, [space, origin, start, answered, answer, error, refetch]);

  const goTo = (next: Pick<History, 'base'> & Partial<History>): void =>
    save({ origin, past: [...past, design].slice(-MOST_UNDONE), future: [], move: null, ...next });
  const shape = useCallbackRef((next: Move) =>
    goTo(isSameControl(move, next) ? { past, base: kept, move: next } : { base: design, move: next }),
  );
  return {
    space,
    origin,
    start,
    design,
    stoppedBy,
    moved,
    move,
    forecast,
    stale,
    shape,
    ...(past.length > 0 && {
      undo: () => goTo({ past: past.slice(0, -1), base: past[past.length - 1], future: [...future, design] }),
    }),
    ...(future.length > 0 && {
      redo: () => goTo({ base: future[future.length - 1], future: future.slice(0, -1) }),
    }),
    ...(history && { reset: () => save(null) }),
  };
}
