import { range } from 'es-toolkit';
import { ANGLE_UNIT, type Case, describeCase, FLOW_COUNT, INPUT, INPUT_COUNT } from './inputs.ts';
import { Arena, columnsOf, type Matrix } from './matrix.ts';
import { type Identities, Tape, type Weights } from './tape.ts';
import { PROBE_COUNT, PROBE_X, TERM, TERM_COUNT } from './thin-airfoil.ts';

/** Of the whitened terms, the leading ones describe the shape. The rest only show that it is unusual. */
const SHAPE_WIDTH = 40;
const OUTER_WIDTH = 64;
/** What the march reads at a probe, what it carries to the next, and how much of that it reports. */
const MARCH = { local: 8, state: 16, hidden: 32, reported: 4 };
/** Each block reads the other surface's first `shared` units too. */
const TRUNK = { width: 96, shared: 32, blocks: 2 };
export const HEAD_COUNT = 16;
const WIDEST = 512;

export interface Layer extends Weights {
  bias: Matrix;
  /** The size of its first random weights, against one that keeps the variance. */
  gain: number;
}

/** What one pass computed: a row for each case's upper surface, then one for its lower. */
export interface Pass {
  tape: Tape;
  inputs: Matrix;
  /** The shape's terms, decorrelated over the training set. */
  whitened: Matrix;
  /** At the probes: the speeds before and after the boundary layer is known. */
  outerSpeeds: Matrix;
  speeds: Matrix;
  /** `readings.ts` says what these mean. */
  head: Matrix;
  /** The logarithm of the momentum thickness at each probe, then that of the shape factor; both scaled. */
  boundaryLayer(): Matrix;
}

const indices = (count: number, index: (place: number) => number): Int32Array =>
  Int32Array.from({ length: count }, (_, place) => index(place));
const TRACK_STEP = MARCH.local + MARCH.state;
const LOCAL_FROM = indices(MARCH.local * PROBE_COUNT, (place) => place);
const onTrack = (first: number) => (place: number) =>
  (place % PROBE_COUNT) * TRACK_STEP + first + Math.floor(place / PROBE_COUNT);
const LOCAL_TO = indices(MARCH.local * PROBE_COUNT, onTrack(0));
const REPORT_FROM = indices(MARCH.reported * PROBE_COUNT, onTrack(TRACK_STEP + MARCH.local));
const REPORT_TO = indices(MARCH.reported * PROBE_COUNT, (place) => place);

function constantsIn(arena: Arena) {
  const everywhere = (value: number): Matrix => arena.constant(1, WIDEST, () => value);
  const alongChord = (value: (x: number, probe: number) => number): Matrix =>
    arena.constant(1, PROBE_COUNT, (_, probe) => value(PROBE_X[probe], probe));
  const weights = (rows: number, entry: (row: number, probe: number) => number): Weights => ({
    matrix: arena.constant(rows, PROBE_COUNT, entry),
    transposed: arena.constant(PROBE_COUNT, rows, (probe, row) => entry(row, probe)),
  });
  const before = (probe: number): number => PROBE_X[probe - 1] ?? 0;
  /** Three times x d/dx, over the stretch that ends at a probe. */
  const difference = (row: number, probe: number): number =>
    (1.5 * (Number(row === probe) - Number(row === probe - 1)) * (PROBE_X[probe] + before(probe))) /
    (PROBE_X[probe] - before(probe));
  return {
    zeros: everywhere(0),
    ones: everywhere(1),
    tenth: everywhere(0.1),
    quarter: everywhere(0.25),
    four: everywhere(4),
    x: alongChord((x) => x),
    rootX: alongChord(Math.sqrt),
    place: alongChord((x) => 3 * Math.sqrt(x) - 1.5),
    logStretch: alongChord((x, probe) => Math.log(x - before(probe)) / 1.5 + 2.5),
    incidence: weights(FLOW_COUNT, (row, probe) =>
      row === 0 ? ANGLE_UNIT * Math.sqrt(1 - PROBE_X[probe]) : 0,
    ),
    behind: weights(PROBE_COUNT, (row, probe) => (probe > 0 ? difference(row, probe) : 0)),
    ahead: weights(PROBE_COUNT, (row, probe) => difference(row, Math.min(probe + 1, PROBE_COUNT - 1))),
  };
}

/**
 * Follows the flow as a solver would: the outer speeds, then a march along each surface, then the whole.
 * Both surfaces pass through the same weights, so a flow turned upside down gives the mirrored answer.
 */
export class Network {
  readonly arena = new Arena();
  /** Those that are learned by descent. */
  readonly layers: Layer[] = [];
  readonly whitening: Layer;
  /** All the weights, as a file holds them. */
  readonly stored: Float32Array;
  readonly #outer: Record<'gate' | 'value' | 'hidden' | 'speeds', Layer>;
  readonly #march: Record<'drive' | 'hidden' | 'step', Layer>;
  readonly #trunk: Record<'entry' | 'head' | 'speeds' | 'boundaryLayer', Layer>;
  readonly #blocks: Record<'hidden' | 'step', Layer>[];
  readonly #constants: ReturnType<typeof constantsIn>;
  /** Where the passes' matrices begin. */
  #start: number;

  constructor(isLearning = false) {
    const { arena } = this;
    const layer = (inputs: number, outputs: number, gain = 1, isFixed = !isLearning): Layer => {
      const matrix = arena.allocate(inputs, outputs, isFixed);
      const made = { matrix, transposed: matrix, bias: arena.allocate(1, outputs, isFixed), gain };
      this.layers.push(made);
      return made;
    };
    const outerInputs = SHAPE_WIDTH + FLOW_COUNT + PROBE_COUNT;
    const { width, shared, blocks } = TRUNK;
    this.#outer = {
      gate: layer(outerInputs, OUTER_WIDTH),
      value: layer(outerInputs, OUTER_WIDTH, 0.5),
      hidden: layer(OUTER_WIDTH, OUTER_WIDTH),
      speeds: layer(OUTER_WIDTH, PROBE_COUNT, 0.02),
    };
    this.#march = {
      drive: layer(FLOW_COUNT + OUTER_WIDTH, MARCH.hidden, 0.5),
      hidden: layer(TRACK_STEP, MARCH.hidden),
      step: layer(MARCH.hidden, MARCH.state, 0.03),
    };
    this.#trunk = {
      entry: layer(FLOW_COUNT + OUTER_WIDTH + (2 + MARCH.reported) * PROBE_COUNT + MARCH.state, width),
      head: layer(width, HEAD_COUNT, 0.1),
      speeds: layer(width, PROBE_COUNT, 0.05),
      boundaryLayer: layer(width, 2 * PROBE_COUNT, 0.05),
    };
    this.#blocks = range(blocks).map(() => ({
      hidden: layer(width + shared, width),
      step: layer(width, width, 0.3),
    }));
    this.whitening = layer(TERM_COUNT, TERM_COUNT, 1, true);
    this.stored = arena.values.subarray(0, arena.used);
    for (const each of this.layers)
      each.transposed = arena.allocate(each.matrix.columns, each.matrix.rows, true);
    this.layers.pop();
    this.#constants = constantsIn(arena);
    this.#start = arena.used;
  }

  get identities(): Identities {
    return this.#constants;
  }

  /** Matrices that `allocate` makes outlast the passes. */
  reserve<Made>(allocate: (arena: Arena) => Made): Made {
    this.arena.used = this.#start;
    const made = allocate(this.arena);
    this.#start = this.arena.used;
    return made;
  }

  /** Needed before a backward pass, once the weights have changed. */
  transposeWeights(): void {
    for (const { matrix, transposed } of [...this.layers, this.whitening])
      this.arena.transpose(transposed, matrix);
  }

  /** It overwrites the pass before. */
  forward(cases: readonly Case[]): Pass {
    const { arena } = this;
    const { quarter, four, tenth, ones } = this.#constants;
    arena.used = this.#start;
    // The kernel takes four rows at a time, so an odd case out is entered twice.
    const tape = new Tape(arena, 4 * Math.ceil(cases.length / 2), this.#constants);
    const inputs = tape.blank(INPUT_COUNT);
    for (let row = 0; row < tape.rows; row += 2)
      describeCase(cases[row / 2] ?? cases[0], arena.values, inputs.at + row * INPUT_COUNT);
    const dense = (input: Matrix, layer: Layer, out?: Matrix): Matrix =>
      tape.linear(input, layer, layer.bias, out);
    /** Within 4 of 0, so that nothing runs away outside the training range. */
    const bounded = (input: Matrix, out?: Matrix): Matrix =>
      tape.times(tape.apply('squash', tape.times(input, quarter)), four, undefined, out);

    const flow = columnsOf(inputs, INPUT.flow, FLOW_COUNT);
    const whitened = dense(columnsOf(inputs, 0, TERM_COUNT), this.whitening);
    const { inviscid, riegels } = this.#weber(tape, inputs);
    const outer = sideBySide(tape, [SHAPE_WIDTH, FLOW_COUNT, PROBE_COUNT]);
    bounded(columnsOf(whitened, 0, SHAPE_WIDTH), outer.parts[0]);
    tape.copy(flow, outer.parts[1]);
    bounded(inviscid, outer.parts[2]);
    const gate = tape.apply('activate', dense(outer.whole, this.#outer.gate));
    const gated = tape.times(gate, dense(outer.whole, this.#outer.value), gate);

    const entry = sideBySide(tape, [FLOW_COUNT, OUTER_WIDTH, 2 * PROBE_COUNT, REPORT_TO.length, MARCH.state]);
    const [ownFlow, context, alongSurface, reports, lastState] = entry.parts;
    tape.copy(flow, ownFlow);
    tape.times(tape.apply('activate', dense(gated, this.#outer.hidden)), ones, gated, context);
    const correction = tape.times(dense(context, this.#outer.speeds), riegels);
    const outerSpeeds = tape.times(correction, tenth, inviscid);

    const local = this.#localFeatures(tape, inputs, outerSpeeds, riegels, bounded);
    tape.copy(columnsOf(local, 0, 2 * PROBE_COUNT), alongSurface);
    const drive = dense(columnsOf(entry.whole, 0, FLOW_COUNT + OUTER_WIDTH), this.#march.drive);
    const track = this.#marchAlong(tape, local, drive);
    tape.gather(track, REPORT_FROM, reports, REPORT_TO);
    tape.copy(columnsOf(track, PROBE_COUNT * TRACK_STEP + MARCH.local, MARCH.state), lastState);

    let units = dense(entry.whole, this.#trunk.entry);
    for (const { hidden, step } of this.#blocks) {
      const both = sideBySide(tape, [TRUNK.width, TRUNK.shared]);
      tape.copy(units, both.parts[0]);
      tape.swap(columnsOf(units, 0, TRUNK.shared), both.parts[1]);
      units = tape.linear(tape.apply('activate', dense(both.whole, hidden)), step, units);
    }
    return {
      tape,
      inputs,
      whitened,
      outerSpeeds,
      speeds: tape.times(dense(units, this.#trunk.speeds), tenth, outerSpeeds),
      head: bounded(tape.times(dense(units, this.#trunk.head), quarter)),
      boundaryLayer: () =>
        tape.times(columnsOf(reports, 0, 2 * PROBE_COUNT), ones, dense(units, this.#trunk.boundaryLayer)),
    };
  }

  /** Weber's speeds. Riegels's factor, here over sqrt(x), takes them from the chord to the surface. */
  #weber(tape: Tape, inputs: Matrix): { inviscid: Matrix; riegels: Matrix } {
    const { x, rootX, ones, incidence } = this.#constants;
    const [source, vortex, slope] = [TERM.source, TERM.vortex, TERM.slope].map((first) =>
      columnsOf(inputs, first, PROBE_COUNT),
    );
    const riegels = tape.apply('inverseRoot', tape.times(slope, slope, x));
    const flow = columnsOf(inputs, INPUT.flow, FLOW_COUNT);
    const thin = tape.linear(flow, incidence, tape.times(vortex, ones, rootX));
    return { inviscid: tape.times(tape.times(thin, source, thin), riegels), riegels };
  }

  /** A block of columns for each feature, with a column for each probe. */
  #localFeatures(
    tape: Tape,
    inputs: Matrix,
    speeds: Matrix,
    riegels: Matrix,
    bounded: (input: Matrix, out?: Matrix) => Matrix,
  ): Matrix {
    const { zeros, tenth, rootX, place, logStretch, behind, ahead } = this.#constants;
    const { whole, parts } = sideBySide(tape, new Array(MARCH.local).fill(PROBE_COUNT));
    const [speed, gradient, nextGradient, slowness, alignment, tripped, ...fixed] = parts;
    bounded(speeds, speed);
    tape.apply('inverseRoot', tape.times(speeds, speeds, tenth), slowness);
    // Hartree's pressure gradient, (x / u) du/dx.
    tape.apply('squash', tape.times(tape.linear(speeds, behind), slowness), gradient);
    tape.apply('squash', tape.times(tape.linear(speeds, ahead), slowness), nextGradient);
    tape.times(riegels, rootX, zeros, alignment);
    tape.copy(columnsOf(inputs, INPUT.tripped, PROBE_COUNT), tripped);
    tape.copy({ ...place, rows: tape.rows }, fixed[0]);
    tape.copy({ ...logStretch, rows: tape.rows }, fixed[1]);
    return whole;
  }

  /** A small recurrent network. Its track holds, probe by probe, the local features and the state before. */
  #marchAlong(tape: Tape, local: Matrix, drive: Matrix): Matrix {
    const { hidden, step } = this.#march;
    const track = tape.gather(local, LOCAL_FROM, tape.blank((PROBE_COUNT + 1) * TRACK_STEP), LOCAL_TO);
    const stateAt = (probe: number): Matrix =>
      columnsOf(track, probe * TRACK_STEP + MARCH.local, MARCH.state);
    tape.copy({ ...step.bias, rows: tape.rows }, stateAt(0));
    for (let probe = 0; probe < PROBE_COUNT; probe++) {
      const sums = tape.linear(columnsOf(track, probe * TRACK_STEP, TRACK_STEP), hidden, drive);
      tape.linear(tape.apply('activate', sums), step, stateAt(probe), stateAt(probe + 1));
    }
    return track;
  }
}

/** A blank matrix, and its parts of these widths. */
function sideBySide(tape: Tape, widths: number[]): { whole: Matrix; parts: Matrix[] } {
  const whole = tape.blank(widths.reduce((sum, width) => sum + width));
  let next = 0;
  const parts = widths.map((width) => {
    next += width;
    return columnsOf(whole, next - width, width);
  });
  return { whole, parts };
}
