import type { Section } from '../../src-shared/airfoil/section.ts';
import type { Flow, PointResult } from '../../src-shared/flow.ts';
import { formatReynolds } from '../../src-shared/format.ts';
import { type BoundaryLayer, flowFeatures, middleLayer } from '../../src-shared/layer/layer.ts';
import { layerColumns } from '../../src-shared/layer/words.ts';
import type { Xfoil } from '../evaluation/xfoil.ts';
import { interruption } from './interruption.ts';
import { table } from './output.ts';

/** Null for a point that has none. */
export function layersAt(
  xfoil: Xfoil,
  section: Section,
  flows: Flow[],
  points: PointResult[],
): Promise<(BoundaryLayer | null)[]> {
  return Promise.all(
    flows.map(async (flow, place) =>
      middleLayer(await xfoil.layers({ section, flow }, points[place], interruption())),
    ),
  );
}

/** Nothing where no layer was asked for. */
export function layerJson(layer: BoundaryLayer | null | undefined): object {
  return layer === undefined ? {} : { flow: layer && flowFeatures(layer), layer };
}

/** A table to follow that of the coefficients. */
export function layersInWords(flows: Flow[], layers: (BoundaryLayer | null)[]): string {
  const columns = layerColumns();
  const rows = layers.flatMap((layer, place) => {
    const { re, ncrit, mach } = flows[place];
    return layer
      ? [[formatReynolds(re), String(ncrit), String(mach), ...columns.map(({ cell }) => cell({ layer }))]]
      : [];
  });
  return rows.length > 0
    ? `\n\n${table(['Re', 'Ncrit', 'Mach', ...columns.map(({ title }) => title)], rows)}`
    : '';
}
