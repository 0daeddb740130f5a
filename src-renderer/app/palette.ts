import { useComputedColorScheme } from '@mantine/core';
import { PALETTES, type Palette } from '../../src-shared/palette.ts';

/** The colours as values, for Plotly, which cannot read CSS variables. */
export function usePalette(): Palette {
  return PALETTES[useComputedColorScheme('light', { getInitialValueInEffect: false })];
}
