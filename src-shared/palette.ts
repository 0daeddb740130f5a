/** Each is also a Mantine colour (`color="best"`) and a CSS variable (`var(--fw-best)`). */
export const TONES = [
  'accent',
  'best',
  'latest',
  'baseline',
  'neutral',
  'predicted',
  'region',
  'failed',
] as const;
export type Tone = (typeof TONES)[number];

type Plain = 'page' | 'surface' | 'sunken' | 'border' | 'grid' | 'text' | 'dimmed';

export interface Palette extends Record<Tone | Plain, string> {
  /** For several campaigns or methods in one plot. */
  series: string[];
}

/** Tones read as text on the page, a surface and their own tint (4.5:1). The baseline's is for lines alone (3:1). */
export const PALETTES: Record<'light' | 'dark', Palette> = {
  light: {
    page: '#f5f6f8',
    surface: '#ffffff',
    sunken: '#eef0f3',
    border: '#dde1e6',
    grid: '#eceef1',
    text: '#1a1f27',
    dimmed: '#59626f',
    accent: '#2457c5',
    best: '#086e5a',
    latest: '#2457c5',
    baseline: '#d17a00',
    neutral: '#59626f',
    predicted: '#7443bd',
    region: '#935000',
    failed: '#b82828',
    series: ['#2457c5', '#b85c00', '#086e5a', '#a8327f', '#7443bd', '#0b7490', '#7a6a00', '#59626f'],
  },
  dark: {
    page: '#111419',
    surface: '#191d24',
    sunken: '#222730',
    border: '#2e343f',
    grid: '#252a33',
    text: '#e3e6eb',
    dimmed: '#9ea7b4',
    accent: '#85adff',
    best: '#4fd1ae',
    latest: '#85adff',
    baseline: '#d9730d',
    neutral: '#9ea7b4',
    predicted: '#c0a0f7',
    region: '#f0b25a',
    failed: '#ff8f8a',
    series: ['#85adff', '#f0a05a', '#4fd1ae', '#f08fcb', '#c0a0f7', '#62cbe6', '#d6c95c', '#9ea7b4'],
  },
};

/** A colour by its part in the palette. A number picks one of the `series`. */
export type Color = Tone | Plain | number;

export function colorIn(palette: Palette, color: Color): string {
  return typeof color === 'number' ? palette.series[color % palette.series.length] : palette[color];
}

/** Follows the colour scheme, in the page and in a report. */
export function cssColor(color: Color): string {
  if (typeof color === 'string') return `var(--fw-${color})`;
  return `light-dark(${colorIn(PALETTES.light, color)}, ${colorIn(PALETTES.dark, color)})`;
}
