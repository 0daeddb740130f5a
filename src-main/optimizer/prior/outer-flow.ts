import { ANGLE_UNIT, FLOW_COUNT, flowOf } from './inputs.ts';
import type { Layers } from './layers.ts';
import { columnsOf, type Matrix } from './matrix.ts';
import type { Tape } from './tape.ts';
import { PROBE_COUNT, PROBE_X, TERM } from './thin-airfoil.ts';

/** Of the whitened terms, the leading ones describe the shape. The rest only show that it is unusual. */
const SHAPE_WIDTH = 40;
export const CONTEXT_WIDTH = 64;

/** At each probe. */
export interface OuterFlow {
  speeds: Matrix;
  /** Riegels's factor over sqrt(x). It takes a speed from the chord to the surface. */
  riegels: Matrix;
}

/** Writes into `context` what the later stages should know of the whole section. */
type Stage = (tape: Tape, inputs: Matrix, whitened: Matrix, context: Matrix) => OuterFlow;

/** The speeds outside the boundary layer: Weber's, corrected for all that his theory leaves out. */
export function outerFlowStage(layers: Layers): Stage {
  const widths = [SHAPE_WIDTH, FLOW_COUNT, PROBE_COUNT];
  const gateLayer = layers.dense(SHAPE_WIDTH + FLOW_COUNT + PROBE_COUNT, CONTEXT_WIDTH);
  const valueLayer = layers.dense(gateLayer.matrix.rows, CONTEXT_WIDTH, 0.5);
  const hiddenLayer = layers.dense(CONTEXT_WIDTH, CONTEXT_WIDTH);
  const correctionLayer = layers.dense(CONTEXT_WIDTH, PROBE_COUNT, 0.02);
  const x = layers.arena.row(PROBE_X);
  const rootX = layers.arena.row(PROBE_X.map(Math.sqrt));
  const incidence = layers.constant(FLOW_COUNT, PROBE_COUNT, (input, probe) =>
    input === 0 ? ANGLE_UNIT * Math.sqrt(1 - PROBE_X[probe]) : 0,
  );

  function weber(tape: Tape, inputs: Matrix): OuterFlow {
    const [source, vortex, slope] = [TERM.source, TERM.vortex, TERM.slope].map((first) =>
      columnsOf(inputs, first, PROBE_COUNT),
    );
    const riegels = tape.apply('inverseRoot', tape.times(slope, slope, x));
    const thin = tape.linear(flowOf(inputs), incidence, tape.plus(vortex, rootX));
    return { speeds: tape.times(tape.times(thin, source, thin), riegels), riegels };
  }

  return (tape, inputs, whitened, context) => {
    const { speeds, riegels } = weber(tape, inputs);
    const [known, shape, flow, inviscid] = tape.sideBySide(widths);
    tape.bounded(columnsOf(whitened, 0, SHAPE_WIDTH), shape);
    tape.copy(flowOf(inputs), flow);
    tape.bounded(speeds, inviscid);
    // The theory's second-order terms are products, which a gate learns far sooner than a plain layer.
    const gate = tape.apply('activate', tape.dense(known, gateLayer));
    const gated = tape.times(gate, tape.dense(known, valueLayer), gate);
    tape.plus(tape.apply('activate', tape.dense(gated, hiddenLayer)), gated, context);
    const correction = tape.times(tape.dense(context, correctionLayer), riegels);
    return { speeds: tape.times(correction, tape.scalars.tenth, speeds), riegels };
  };
}
