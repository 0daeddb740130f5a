import { pick } from 'es-toolkit';
import { useMemo } from 'react';
import { chosenAt } from '../../../src-shared/campaign/designs.ts';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import { designOf } from '../../../src-shared/campaign/subject.ts';
import type { Axis, Design, DesignSpace } from '../../../src-shared/problem/design.ts';
import { useKept } from '../../components/use-kept.ts';
import { useSpace } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { useSubject } from '../../open-campaign/subjects.ts';

/** A designer changes one of these at a time. The nose and the trailing edge follow, until they are moved. */
const HELD = ['thickness', 'thicknessPosition', 'camber', 'camberPosition'];
const MENDING_ROUNDS = 8;

function wanted(space: DesignSpace, { base, targets }: Omit<Moves, 'origin'>): Moves['targets'] {
  const measured = space.measure(base);
  // A symmetric section's camber has no position to hold.
  const held = HELD.filter((name) => name !== 'camberPosition' || measured[name] > 0);
  return { ...pick(measured, held), ...targets };
}

function reach(space: DesignSpace, moves: Moves): Design {
  const featureMoved = Object.keys(moves.targets).length > 0;
  return featureMoved ? space.moveTo(moves.base, wanted(space, moves)) : space.snap(moves.base);
}

/** A repair alone gives up some of what was asked for, so the two take turns, and the repair has the last. */
function mended(space: DesignSpace, design: Design, features: Moves['targets']): Design {
  let current = design;
  for (let round = 0; round < MENDING_ROUNDS; round++)
    current = space.repair(space.moveTo(current, features)) ?? current;
  return current;
}

interface Moves {
  origin: Subject | null;
  base: Design;
  /** Features are always reached from `base`, so that one holds while the next moves, and a drag can be undone. */
  targets: Record<string, number>;
}

/** A design that the expert is shaping, from the one in focus. */
export interface Sketch extends Pick<Moves, 'origin' | 'targets'> {
  start: Design;
  design: Design;
  moved: boolean;
  move(axis: Axis, value: number): void;
  /** Brings it within the shape limits. */
  mend(): void;
  reset(): void;
}

export function useSketch(): Sketch {
  const id = useCampaign((campaign) => campaign.id);
  const space = useSpace();
  const subject = useSubject();
  const [saved, save] = useKept<Moves | null>(`sketch.${id}`, null);
  // A sketch keeps its own origin, past a new best or a reload, and gives way only to a design that is picked.
  const moves = useCampaign(({ selected, shown }) => {
    const isHeld = typeof saved?.origin !== 'number' || chosenAt(shown, saved.origin);
    return isHeld && (selected === null || selected === saved?.origin) ? saved : null;
  });
  const origin = moves ? moves.origin : subject;
  const start = useCampaign(({ shown }) => (origin === null ? null : designOf(shown, origin))) ?? space.home;
  const { base, targets } = moves ?? { base: start, targets: {} };
  const design = useMemo(() => (moves ? reach(space, moves) : start), [moves, space, start]);

  const change = (next: Omit<Moves, 'origin'>): void => save({ origin, ...next });
  const replace = (next: Design): void => change({ base: next, targets: {} });
  return {
    origin,
    start,
    design,
    targets,
    moved: moves !== null,
    move: ({ kind, name }, value) =>
      kind === 'feature'
        ? change({ base, targets: { ...targets, [name]: value } })
        : replace({ ...design, [name]: value }),
    mend: () => replace(mended(space, design, wanted(space, { base, targets }))),
    reset: () => save(null),
  };
}
