import type { Slice } from '../../src-shared/campaign/forecast.ts';
import { sliceDesigns } from '../../src-shared/problem/slice.ts';
import type { SliceRequest } from './contract.ts';
import type { Forecast, Surrogate } from './model/surrogate.ts';

export function sliceOf(surrogate: Surrogate, request: SliceRequest): Slice {
  const { domain } = surrogate.history;
  const { x, y, designs } = sliceDesigns(domain.space, request);
  const forecasts = designs.map((row) =>
    row.map((design) => design && surrogate.forecast(domain.exactly(design))),
  );
  const layer = (read: (forecast: Forecast) => number): (number | null)[][] =>
    forecasts.map((row) => row.map((forecast) => forecast && read(forecast)));
  return {
    x,
    y,
    mean: layer(({ mean }) => mean),
    sd: layer(({ sd }) => sd),
    improvement: layer(({ logImprovement }) => Math.exp(logImprovement)),
  };
}
