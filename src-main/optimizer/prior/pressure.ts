import type { Pressure } from '../../../src-shared/flow.ts';
import { compressibility } from './features.ts';
import { type OuterFlow, PROBE_COUNT, PROBE_X } from './outer-flow.ts';

const AROUND = [...PROBE_X.toReversed(), ...PROBE_X];

/** The inviscid pressures at the angle that gives this lift, which is how a boundary layer mostly shows. */
export function pressureAt(flow: OuterFlow, cl: number, mach: number): Pressure {
  const factor = compressibility(mach);
  const angle = flow.zeroLiftAngle + cl / (factor * flow.liftSlope);
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  const cp = AROUND.map((_, place) => {
    const { level, tilt } = place < PROBE_COUNT ? flow.upper : flow.lower;
    const probe = place < PROBE_COUNT ? PROBE_COUNT - 1 - place : place - PROBE_COUNT;
    const speed = level[probe] * cosine + tilt[probe] * sine;
    return factor * (1 - speed * speed);
  });
  return { x: AROUND, cp };
}
