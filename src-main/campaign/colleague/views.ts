import { maxIndex, range } from 'd3-array';
import { heightAt, measureShape } from '../../../src-shared/airfoil/features.ts';
import { SIDES, type Surfaces } from '../../../src-shared/airfoil/section.ts';
import { samplesIn } from '../../../src-shared/band.ts';
import { observationAt } from '../../../src-shared/campaign/designs.ts';
import { problemInForce } from '../../../src-shared/campaign/lock.ts';
import { usesPrior } from '../../../src-shared/campaign/method.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { evaluationOf } from '../../../src-shared/campaign/subject.ts';
import { type Coefficients, isTrusted } from '../../../src-shared/flow.ts';
import { formatFixed, formatNumber, formatPercent, withUnit } from '../../../src-shared/format.ts';
import { flowFeatures, type PointLayers } from '../../../src-shared/layer/layer.ts';
import { describeSurface } from '../../../src-shared/layer/words.ts';
import { formatMeasure } from '../../../src-shared/measures/measure.ts';
import { OUTPUTS, POINT_MEASURES } from '../../../src-shared/measures/point.ts';
import { allMargins } from '../../../src-shared/problem/assess.ts';
import type { Baseline } from '../../../src-shared/problem/design.ts';
import { LEVERS, leversOf } from '../../../src-shared/problem/levers.ts';
import { measuresShown } from '../../../src-shared/problem/needs.ts';
import { pointName } from '../../../src-shared/problem/operating-points.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { BINDING_SLACK } from '../../advisor/free-form/findings.ts';
import { paragraphs } from '../../advisor/question.ts';
import { tableRow } from '../../advisor/vocabulary.ts';
import { anchoredPolar } from '../anchored-polar.ts';
import type { Named } from './desk.ts';

const STATIONS = [0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95];
/** For one design, so that a prompt stays short whatever the number of points. */
const MOST_ROWS = { results: 15, layers: 6, polar: 8, limits: 12 };

type Row = (string | number)[];
export type Trace = [name: string, read: (x: number) => number];

/** Empty without rows. */
export function table(title: string, header: Row, rows: Row[]): string {
  return rows.length === 0 ? '' : [`${title}:`, ...[header, ...rows].map(tableRow)].join('\n');
}

/** At most so many, evenly spread, with the first and the last. */
function thinned<Item>(items: readonly Item[], most: number): Item[] {
  if (items.length <= most) return [...items];
  return range(most).map((place) => items[Math.round((place * (items.length - 1)) / Math.max(1, most - 1))]);
}

function surfacesOf({ problem }: CampaignState, { design }: Named): Surfaces {
  const space = designSpace(problem);
  return design ? space.surfaces(design) : (space.baseline as Baseline).surfaces;
}

export function alongChord(title: string, traces: Trace[]): string {
  const cells = traces.map(([name, read]) => [name, ...STATIONS.map((x) => formatFixed(read(x), 2))]);
  return table(title, ['x/c', ...STATIONS], cells);
}

export function describeLeverValues(state: CampaignState, designs: Named[]): string {
  const space = designSpace(state.problem);
  const shapes = designs
    .map((each) => surfacesOf(state, each))
    .map((surfaces) => ({ surfaces, features: measureShape(surfaces) }));
  const levers = leversOf(space).map((name): Row => {
    const { read, decimals } = LEVERS[name];
    return [name, ...shapes.map((shape) => formatFixed(read(shape), decimals))];
  });
  const settings = space.pointVariables
    .flat()
    .map(
      ({ name }): Row => [
        name,
        ...designs.map(({ design }) => formatFixed((design ?? state.baselineSettings)?.[name], 2)),
      ],
    );
  return table(
    'Where the levers stand',
    ['lever', ...designs.map(({ name }) => name)],
    [...levers, ...settings],
  );
}

export function describeGeometry(state: CampaignState, designs: Named[]): string {
  const heights = designs.flatMap((each) => {
    const surfaces = surfacesOf(state, each);
    return SIDES.map((side): Trace => [`${each.name} ${side}`, (x) => 100 * heightAt(surfaces[side], x)]);
  });
  return paragraphs(describeLeverValues(state, designs), alongChord('Height of each surface, % c', heights));
}

export function describeResults(state: CampaignState, designs: Named[]): string {
  const { problem } = state;
  const measures = measuresShown(problem, POINT_MEASURES.transitionTop, POINT_MEASURES.transitionBottom);
  const perBand = Math.min(5, Math.max(2, Math.floor(MOST_ROWS.results / problem.points.length)));
  const rows = designs.flatMap(({ name, subject }) => {
    const results = subject === null ? [] : (evaluationOf(state, subject)?.points ?? []);
    return results.flatMap((result, point): Row[] => {
      const cells = (sample: Coefficients): Row =>
        measures.map((measure) => formatMeasure(measure, measure.read(sample)));
      const shown = isTrusted(result) ? thinned(samplesIn(result), perBand).map(cells) : [[result.status]];
      return shown.map((row) => [name, point + 1, ...row]);
    });
  });
  return table(
    'Results (xtr is transition, as x/c)',
    ['design', 'point', ...measures.map(({ symbol }) => symbol)],
    rows,
  );
}

/** The limits that a design breaks or sits at, those of buildability among them. */
export function describeLimits(state: CampaignState, { name, subject, design }: Named): string {
  if (!design) return '';
  const outcome = typeof subject === 'number' ? (observationAt(state, subject)?.outcome ?? null) : null;
  const rows = allMargins(designSpace(problemInForce(state)), design, outcome)
    .filter(({ slack }) => slack <= BINDING_SLACK)
    .toSorted((one, other) => one.slack - other.slack)
    .slice(0, MOST_ROWS.limits)
    .map(
      ({ label, value, unit, side, bound, slack }): Row => [
        label,
        withUnit(formatNumber(value), unit),
        `${side} ${formatNumber(bound)}`,
        slack < 0 ? 'broken' : 'at the limit',
      ],
    );
  return table(
    `Limits that hold ${name}, of the brief and of buildability`,
    ['limit', 'value', 'bound', 'standing'],
    rows,
  );
}

export function describeLayers({ name }: Named, layers: PointLayers[] | null): string {
  const all = (layers ?? []).flatMap((ofPoint, point) => ofPoint.map((layer) => ({ point, layer })));
  const rows = thinned(all, MOST_ROWS.layers).map(({ point, layer }): Row => {
    const features = flowFeatures(layer);
    const shares = [features.pressureDrag, features.upper.drag].map((part) => formatPercent(part / layer.cd));
    return [
      point + 1,
      formatFixed(layer.cl, 2),
      ...shares,
      ...SIDES.map((side) => describeSurface(features[side])),
    ];
  });
  const header = ['point', 'CL', 'pressure drag, share of CD', 'upper surface, share of CD', ...SIDES];
  return table(`Boundary layer of ${name}, from XFOIL`, header, rows);
}

/** From no lift to the greatest, by the prior, through the results of the design itself or else of `anchor`. */
export function describePolars(
  state: CampaignState,
  designs: Named[],
  point: number,
  anchor: number,
): string {
  if (!usesPrior(state.method)) return '';
  const rows = designs.flatMap(({ name, subject, design }) => {
    const { points } = anchoredPolar(state, point, subject ?? design ?? anchor, subject ?? anchor);
    const rising = points.slice(0, maxIndex(points, ({ cl }) => cl) + 1).filter(({ cl }) => cl > -0.1);
    const sample = thinned(rising, MOST_ROWS.polar);
    return [
      [`${name} CL`, ...sample.map(({ cl }) => formatFixed(cl, 2))],
      [`${name} CD`, ...sample.map(({ cd }) => formatMeasure(OUTPUTS.cd, cd))],
    ];
  });
  return [
    `Predicted polar in the flow of ${pointName(state.problem, point)}, up to the stall:`,
    ...rows.map(tableRow),
  ].join('\n');
}
