import { range } from 'es-toolkit';
import { INPUT } from './inputs.ts';
import type { Layers } from './layers.ts';
import { columnsOf, type Matrix } from './matrix.ts';
import type { OuterFlow } from './outer-flow.ts';
import type { Tape } from './tape.ts';
import { PROBE_COUNT, PROBE_X } from './thin-airfoil.ts';

/** What the march reads at a probe, what it carries to the next, and the units between. */
const SIZE = { local: 8, state: 16, hidden: 32 };
/** At each probe, the findings hold the first so many local features, and as much of the state. */
const REPORTED = { local: 2 * PROBE_COUNT, state: 4 * PROBE_COUNT };
export const FINDINGS_WIDTH: number = REPORTED.local + REPORTED.state + SIZE.state;

/** A track holds, probe by probe, the local features and the state before. Other matrices go feature by feature. */
const TRACK_STEP = SIZE.local + SIZE.state;

function placesOnTrack(count: number, first: number): Int32Array {
  return Int32Array.from(
    range(count),
    (column) => (column % PROBE_COUNT) * TRACK_STEP + first + Math.floor(column / PROBE_COUNT),
  );
}
const LOCAL_PLACES = placesOnTrack(SIZE.local * PROBE_COUNT, 0);
const REPORTED_PLACES = placesOnTrack(REPORTED.state, TRACK_STEP + SIZE.local);
const IN_ORDER = Int32Array.from(LOCAL_PLACES.keys());

const before = (probe: number): number => PROBE_X[probe - 1] ?? 0;

/** The weight of one probe's value in three times x d/dx, over the stretch that ends at another. */
function difference(of: number, end: number): number {
  const sign = Number(of === end) - Number(of === end - 1);
  return (1.5 * sign * (PROBE_X[end] + before(end))) / (PROBE_X[end] - before(end));
}

/** The states at each probe that are taught to be the boundary layer's thickness and shape. */
export function layerIn(findings: Matrix): Matrix {
  return columnsOf(findings, REPORTED.local, 2 * PROBE_COUNT);
}

/** Writes its `findings`. `setting` is the same at every probe. */
type Stage = (tape: Tape, inputs: Matrix, outer: OuterFlow, setting: Matrix, findings: Matrix) => void;

/** The boundary layer, by a small recurrent network that steps from the nose to the tail. */
export function marchStage(layers: Layers, settingWidth: number): Stage {
  const driveLayer = layers.dense(settingWidth, SIZE.hidden, 0.5);
  const hiddenLayer = layers.dense(TRACK_STEP, SIZE.hidden);
  const stepLayer = layers.dense(SIZE.hidden, SIZE.state, 0.03);
  const rootX = layers.arena.row(PROBE_X.map(Math.sqrt));
  const places = layers.arena.row(PROBE_X.map((x) => 3 * Math.sqrt(x) - 1.5));
  const stretches = layers.arena.row(PROBE_X.map((x, probe) => Math.log(x - before(probe)) / 1.5 + 2.5));
  const behind = layers.constant(PROBE_COUNT, PROBE_COUNT, (of, probe) =>
    probe > 0 ? difference(of, probe) : 0,
  );
  const ahead = layers.constant(PROBE_COUNT, PROBE_COUNT, (of, probe) =>
    difference(of, Math.min(probe + 1, PROBE_COUNT - 1)),
  );
  const localWidths = range(SIZE.local).map(() => PROBE_COUNT);

  function localFeatures(tape: Tape, inputs: Matrix, { speeds, riegels }: OuterFlow): Matrix {
    const [local, speed, gradient, nextGradient, slowness, alignment, tripped, place, stretch] =
      tape.sideBySide(localWidths);
    tape.bounded(speeds, speed);
    tape.apply('inverseRoot', tape.times(speeds, speeds, tape.scalars.tenth), slowness);
    // Hartree's pressure gradient, (x / u) du/dx.
    tape.apply('squash', tape.times(tape.linear(speeds, behind), slowness), gradient);
    tape.apply('squash', tape.times(tape.linear(speeds, ahead), slowness), nextGradient);
    tape.times(riegels, rootX, tape.scalars.zero, alignment);
    tape.copy(columnsOf(inputs, INPUT.tripped, PROBE_COUNT), tripped);
    tape.repeat(places, place);
    tape.repeat(stretches, stretch);
    return local;
  }

  return (tape, inputs, outer, setting, findings) => {
    const local = localFeatures(tape, inputs, outer);
    tape.copy(columnsOf(local, 0, REPORTED.local), columnsOf(findings, 0, REPORTED.local));
    const drive = tape.dense(setting, driveLayer);
    const track = tape.gather(local, IN_ORDER, tape.blank((PROBE_COUNT + 1) * TRACK_STEP), LOCAL_PLACES);
    const stateAt = (probe: number): Matrix => columnsOf(track, probe * TRACK_STEP + SIZE.local, SIZE.state);
    tape.repeat(stepLayer.bias, stateAt(0));
    for (let probe = 0; probe < PROBE_COUNT; probe++) {
      const sums = tape.linear(columnsOf(track, probe * TRACK_STEP, TRACK_STEP), hiddenLayer, drive);
      tape.linear(tape.apply('activate', sums), stepLayer, stateAt(probe), stateAt(probe + 1));
    }
    tape.gather(track, REPORTED_PLACES, columnsOf(findings, REPORTED.local, REPORTED.state), IN_ORDER);
    tape.copy(stateAt(PROBE_COUNT), columnsOf(findings, FINDINGS_WIDTH - SIZE.state, SIZE.state));
  };
}
