import { useElementSize } from '@mantine/hooks';
import { clamp } from 'es-toolkit';
import { type JSX, useEffect, useRef } from 'react';
import type { Palette, Tone } from '../../../src-shared/palette.ts';
import { usePalette } from '../../app/palette.ts';
import type { Dimension } from './dimensions.ts';
import classes from './Insight.module.css';

export interface Strand {
  name: string;
  /** Places among the observations. */
  indices: number[];
  color: Tone;
  /** Drawn solid and wide, where the others fade as they crowd. */
  bold?: boolean;
}

/** A line over more than one device pixel takes the canvas's slow path, so a crowd is drawn in hairlines. */
const CROWD = 300;

function draw(
  context: CanvasRenderingContext2D,
  dimensions: Dimension[],
  { indices, color, bold }: Strand,
  palette: Palette,
): void {
  const { width, height } = context.canvas;
  context.strokeStyle = palette[color];
  context.lineWidth = indices.length > CROWD ? 1 : devicePixelRatio * (bold ? 2.2 : 1);
  context.globalAlpha = bold ? 1 : clamp(3 / Math.sqrt(indices.length), 0.06, 0.7);
  for (const index of indices) {
    context.beginPath();
    // A canvas passes over a point that is no number, so a design with no result stops short.
    dimensions.forEach(({ values, scale }, place) => {
      context.lineTo(((place + 0.5) / dimensions.length) * width, (1 - scale(values[index])) * height);
    });
    context.stroke();
  }
}

/** One layer of lines across the axes. It is redrawn when `strands` is a new list. */
export function Lines({
  dimensions,
  strands,
  opacity,
}: {
  dimensions: Dimension[];
  strands: Strand[];
  opacity?: number;
}): JSX.Element {
  const { ref, width, height } = useElementSize();
  const palette = usePalette();
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    context.canvas.width = width * devicePixelRatio;
    context.canvas.height = height * devicePixelRatio;
    for (const strand of strands) draw(context, dimensions, strand, palette);
  }, [dimensions, strands, palette, width, height]);
  return (
    <div ref={ref} className={classes.lines} style={{ opacity }}>
      <canvas ref={canvas} />
    </div>
  );
}
