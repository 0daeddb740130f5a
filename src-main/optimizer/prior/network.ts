import { range } from 'es-toolkit';
import { type Case, describeCase, FLOW_COUNT, flowOf, INPUT_COUNT } from './inputs.ts';
import { Layers } from './layers.ts';
import { FINDINGS_WIDTH, layerIn, marchStage } from './march.ts';
import { type Arena, columnsOf, type Matrix } from './matrix.ts';
import { CONTEXT_WIDTH, outerFlowStage } from './outer-flow.ts';
import { type Layer, type Scalars, scalarsIn, Tape } from './tape.ts';
import { PROBE_COUNT, TERM_COUNT } from './thin-airfoil.ts';

const SETTING_WIDTH = FLOW_COUNT + CONTEXT_WIDTH;
/** Each block reads the other surface's first `shared` units too. */
const TRUNK = { width: 96, shared: 32, blocks: 2 };
const HEAD_WIDTH = 16;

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

type Trunk = (
  tape: Tape,
  known: Matrix,
  findings: Matrix,
  outerSpeeds: Matrix,
) => Pick<Pass, 'speeds' | 'head' | 'boundaryLayer'>;

/** Joins the two surfaces, whose layers act on each other through the circulation and the wake. */
function trunkStage(layers: Layers): Trunk {
  const { width, shared } = TRUNK;
  const entryLayer = layers.dense(SETTING_WIDTH + FINDINGS_WIDTH, width);
  const headLayer = layers.dense(width, HEAD_WIDTH, 0.1);
  const speedsLayer = layers.dense(width, PROBE_COUNT, 0.05);
  const boundaryLayer = layers.dense(width, 2 * PROBE_COUNT, 0.05);
  const blocks = range(TRUNK.blocks).map(() => ({
    hidden: layers.dense(width + shared, width),
    step: layers.dense(width, width, 0.3),
  }));
  return (tape, known, findings, outerSpeeds) => {
    let units = tape.dense(known, entryLayer);
    for (const { hidden, step } of blocks) {
      const [both, own, other] = tape.sideBySide([width, shared]);
      tape.copy(units, own);
      tape.swap(columnsOf(units, 0, shared), other);
      units = tape.linear(tape.apply('activate', tape.dense(both, hidden)), step, units);
    }
    return {
      speeds: tape.times(tape.dense(units, speedsLayer), tape.scalars.tenth, outerSpeeds),
      head: tape.bounded(tape.times(tape.dense(units, headLayer), tape.scalars.quarter)),
      boundaryLayer: () => tape.plus(layerIn(findings), tape.dense(units, boundaryLayer)),
    };
  };
}

/**
 * Follows the flow as a solver would: the outer speeds, then a march along each surface, then the whole.
 * Both surfaces pass through the same weights, so a flow turned upside down gives the mirrored answer.
 */
export class Network {
  readonly layers: Layers;
  readonly arena: Arena;
  readonly whitening: Layer;
  readonly scalars: Scalars;
  readonly #outerFlow: ReturnType<typeof outerFlowStage>;
  readonly #march: ReturnType<typeof marchStage>;
  readonly #trunk: Trunk;
  /** Where the passes' matrices begin. */
  #start: number;

  constructor(isLearning = false) {
    this.layers = new Layers(isLearning);
    this.arena = this.layers.arena;
    this.#outerFlow = outerFlowStage(this.layers);
    this.#march = marchStage(this.layers, SETTING_WIDTH);
    this.#trunk = trunkStage(this.layers);
    this.whitening = this.layers.fitted(TERM_COUNT, TERM_COUNT);
    this.scalars = scalarsIn(this.arena);
    this.#start = this.arena.used;
  }

  /** Matrices that `allocate` makes outlast the passes. */
  reserve<Made>(allocate: () => Made): Made {
    this.arena.used = this.#start;
    const made = allocate();
    this.#start = this.arena.used;
    return made;
  }

  /** It overwrites the pass before. */
  forward(cases: readonly Case[]): Pass {
    this.arena.used = this.#start;
    // The kernel takes four rows at a time, so an odd case out is entered twice.
    const tape = new Tape(this.arena, 4 * Math.ceil(cases.length / 2), this.scalars);
    const inputs = tape.blank(INPUT_COUNT);
    for (let row = 0; row < tape.rows; row += 2)
      describeCase(cases[row / 2] ?? cases[0], this.arena.values, inputs.at + row * INPUT_COUNT);

    const whitened = tape.dense(columnsOf(inputs, 0, TERM_COUNT), this.whitening);
    const [known, flow, context, findings] = tape.sideBySide([FLOW_COUNT, CONTEXT_WIDTH, FINDINGS_WIDTH]);
    const outer = this.#outerFlow(tape, inputs, whitened, context);
    tape.copy(flowOf(inputs), flow);
    this.#march(tape, inputs, outer, columnsOf(known, 0, SETTING_WIDTH), findings);
    return {
      tape,
      inputs,
      whitened,
      outerSpeeds: outer.speeds,
      ...this.#trunk(tape, known, findings, outer.speeds),
    };
  }
}
