import { type CSSVariablesResolver, colorsTuple, createTheme } from '@mantine/core';
import { PALETTES, type Palette, TONES, type Tone } from '../../src-shared/palette.ts';

export const FONT_FAMILY = "'Inter Figures', 'Inter Variable', system-ui, sans-serif";

const { light, dark } = PALETTES;

export const theme = createTheme({
  fontFamily: FONT_FAMILY,
  fontSizes: { xs: '0.75rem', sm: '0.8125rem', md: '0.875rem', lg: '1rem', xl: '1.125rem' },
  headings: {
    fontWeight: '600',
    sizes: { h1: { fontSize: '1.25rem' }, h2: { fontSize: '0.9375rem' }, h3: { fontSize: '0.8125rem' } },
  },
  defaultRadius: 6,
  cursorType: 'pointer',
  respectReducedMotion: true,
  black: light.text,
  primaryColor: 'accent',
  colors: {
    ...Object.fromEntries(TONES.map((tone) => [tone, colorsTuple(light[tone])])),
    dark: [
      dark.text,
      '#c2c8d1',
      dark.dimmed,
      '#8b94a2',
      '#3b434f',
      dark.border,
      dark.sunken,
      dark.surface,
      dark.page,
      '#0b0d11',
    ],
  },
  components: {
    ActionIcon: { defaultProps: { variant: 'subtle', color: 'neutral' } },
    Badge: {
      defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 600, lts: 0, miw: 'max-content' },
    },
    Button: { defaultProps: { fw: 500 } },
    InputWrapper: { defaultProps: { inputWrapperOrder: ['label', 'input', 'error', 'description'] } },
    Menu: { defaultProps: { position: 'bottom-end', shadow: 'md' } },
    Modal: { defaultProps: { centered: true, closeButtonProps: { 'aria-label': 'Close' } } },
    Notification: { defaultProps: { withBorder: true, closeButtonProps: { 'aria-label': 'Dismiss' } } },
    Select: { defaultProps: { allowDeselect: false } },
    Tooltip: {
      defaultProps: { openDelay: 300, multiline: true, maw: 320, events: { hover: true, focus: true } },
    },
  },
});

function toneVariables(palette: Palette, tone: Tone): [string, string][] {
  const tint = (percent: number): string =>
    `color-mix(in srgb, ${palette[tone]} ${percent}%, ${palette.surface})`;
  return Object.entries({
    text: palette[tone],
    outline: palette[tone],
    'outline-hover': tint(6),
    light: tint(10),
    'light-hover': tint(15),
    'light-color': palette[tone],
    'filled-hover': `color-mix(in srgb, ${light[tone]} 88%, black)`,
  }).map(([variant, colour]) => [`--mantine-color-${tone}-${variant}`, colour]);
}

function schemeVariables(palette: Palette): Record<string, string> {
  const { series: _series, ...colours } = palette;
  return {
    ...Object.fromEntries(Object.entries(colours).map(([name, colour]) => [`--fw-${name}`, colour])),
    ...Object.fromEntries(TONES.flatMap((tone) => toneVariables(palette, tone))),
    '--mantine-color-dimmed': palette.dimmed,
    '--mantine-color-placeholder': `color-mix(in srgb, ${palette.dimmed} 88%, ${palette.surface})`,
    '--mantine-color-error': palette.failed,
    '--mantine-color-anchor': palette.accent,
  };
}

export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  // Mantine also sets quiet text in this grey, which is too pale to read.
  light: { ...schemeVariables(light), '--mantine-color-gray-6': light.dimmed },
  dark: schemeVariables(dark),
});
