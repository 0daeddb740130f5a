import { omit } from 'es-toolkit';
import { z } from 'zod';
import { UserError } from '../../../src-shared/errors.ts';
import {
  type Coefficients,
  type Flow,
  NO_LIFT,
  type PointResult,
  reynoldsAt,
} from '../../../src-shared/flow.ts';
import { formatReynolds } from '../../../src-shared/format.ts';
import { parseInput } from '../../../src-shared/formats/issues.ts';
import { formatMeasure } from '../../../src-shared/measures/measure.ts';
import {
  COEFFICIENTS,
  type Coefficient,
  OUTPUTS,
  type Output,
  POINT_MEASURES,
} from '../../../src-shared/measures/point.ts';
import { flowFields } from '../../../src-shared/problem/schema.ts';
import { EASY_ALPHA } from '../../evaluation/xfoil/sweep/march.ts';
import { FURTHEST_STALL } from '../../evaluation/xfoil/sweep/plan.ts';
import { loadSection } from '../../files/load-section.ts';
import type { PredictedPoint } from '../../optimizer/prior/points.ts';
import { interruption } from '../interruption.ts';
import { layerJson, layersAt, layersInWords } from '../layers.ts';
import { type OutputOptions, print, remark, table } from '../output.ts';
import { withServices } from '../with-services.ts';

interface AnalyzeOptions extends OutputOptions {
  re: number[];
  alpha?: number[];
  cl?: number[];
  ncrit?: number[];
  mach?: number[];
  tripTop?: number;
  tripBottom?: number;
  sqrtCl?: boolean;
  stall?: boolean;
  flow?: boolean;
  predict?: boolean;
}

const MAX_POINTS = 5000;
const STALL: Output[] = ['clMax', 'stallAlpha'];

const requestSchema = z.object({
  alpha: z.number().min(-30).max(30).optional(),
  cl: z.number().min(-3).max(4).optional(),
  ...flowFields,
});

function flowsOf(options: AnalyzeOptions): Flow[] {
  const { re, cl, ncrit = [9], mach = [0], tripTop, tripBottom } = options;
  const alpha = options.alpha ?? (options.stall && !cl ? [EASY_ALPHA] : undefined);
  const reScaling = options.sqrtCl ? 'sqrt-cl' : 'fixed';
  const given = alpha ? 'alpha' : 'cl';
  const values = alpha ?? cl;
  if (!values) throw new UserError('Give --alpha or --cl: a number, a list (1,2) or a range (0:10:0.5).');
  const total = re.length * ncrit.length * mach.length * values.length;
  if (total > MAX_POINTS)
    throw new UserError(`That is ${total} points; one call solves at most ${MAX_POINTS}.`);
  const streams = re.flatMap((re) => ncrit.flatMap((ncrit) => mach.map((mach) => ({ re, ncrit, mach }))));
  return streams.flatMap((stream) =>
    values.map((value): Flow => {
      const request = { ...stream, [given]: value, tripTop, tripBottom, reScaling };
      const checked = omit(parseInput(requestSchema, request), ['alpha', 'cl']);
      if (given === 'cl' && reynoldsAt(checked, value) === null)
        throw new UserError(`${NO_LIFT}, not ${value}. Raise --cl, or leave out --sqrt-cl.`);
      return { given, value, ...checked };
    }),
  );
}

interface Row extends Pick<Flow, 're' | 'reScaling' | 'ncrit' | 'mach'>, Omit<Coefficients, Coefficient> {
  alpha: number | null;
  cl: number | null;
  cd: number | null;
  cm: number | null;
  status: PointResult['status'] | 'predicted';
  cause?: string;
  doubt?: string;
  spread?: PredictedPoint['spread'];
}

/** A point that failed keeps what was asked of it, and has null for the rest. */
function rowOf({ re, reScaling, ncrit, mach, given, value }: Flow, point: PointResult | PredictedPoint): Row {
  const unknown = { alpha: null, cl: null, cd: null, cm: null };
  return { re, reScaling, ncrit, mach, ...unknown, [given]: value, ...point };
}

function cellsOf(row: Row, wanted: Output[]): string[] {
  const endsBeforePeak = Number(row.stallAlpha) >= FURTHEST_STALL;
  const cell = (name: Output): string => {
    const [value, spread] = [row[name], row.spread?.[name]].map((each) => formatMeasure(OUTPUTS[name], each));
    if (row.spread?.[name]) return `${value} ± ${spread}`;
    return endsBeforePeak && STALL.includes(name) ? `≥ ${value}` : value;
  };
  return [
    formatReynolds(row.re),
    String(row.ncrit),
    String(row.mach),
    ...COEFFICIENTS.map(cell),
    formatMeasure(POINT_MEASURES.liftToDrag, row.cl !== null && row.cd !== null ? row.cl / row.cd : null),
    cell('transitionTop'),
    cell('transitionBottom'),
    ...wanted.map(cell),
    [row.status, row.cause ?? row.doubt].filter(Boolean).join(': '),
  ];
}

const HEADER = ['Ncrit', 'Mach', 'alpha', 'CL', 'CD', 'CM', 'L/D', 'xtr top', 'xtr bottom'];

export async function analyze(nacaOrPath: string, options: AnalyzeOptions): Promise<void> {
  const flows = flowsOf(options);
  const { name, section, notes } = loadSection(nacaOrPath);
  for (const note of notes) remark(note);
  const wanted = options.stall ? STALL : [];
  const header = [
    options.sqrtCl ? 'Re sqrt(CL)' : 'Re',
    ...HEADER,
    ...wanted.map((name) => OUTPUTS[name].symbol),
    'status',
  ];
  const tableOf = (rows: Row[]): string =>
    table(
      header,
      rows.map((row) => cellsOf(row, wanted)),
    );

  if (options.predict) {
    const { points, priorVersion } = (await import('../../optimizer/prior/points.ts')).predictPoints(
      section,
      flows,
      wanted,
    );
    const rows = points.map((point, place) => rowOf(flows[place], point));
    return print(
      options,
      { name, points: rows, solverRuns: 0, priorVersion },
      () => `${name}, predicted with no XFOIL run (± one standard deviation)\n${tableOf(rows)}`,
    );
  }
  await withServices(async ({ solver }) => {
    const { points, solverRuns } = await solver.xfoil().analyze(section, flows, interruption(), wanted);
    const layers = options.flow ? await layersAt(solver.xfoil(), section, flows, points) : [];
    const rows = points.map((point, place) => ({
      ...rowOf(flows[place], point),
      ...layerJson(layers[place]),
    }));
    print(
      options,
      { name, points: rows, solverRuns },
      () => `${name}\n${tableOf(rows)}${layersInWords(flows, layers)}`,
    );
  });
}
