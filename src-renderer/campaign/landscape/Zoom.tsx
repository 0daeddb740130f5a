import { ActionIcon, Tooltip } from '@mantine/core';
import { getHotkeyHandler } from '@mantine/hooks';
import { IconFocusCentered, IconMinus, IconPlus } from '@tabler/icons-react';
import type { JSX, KeyboardEvent, ReactNode } from 'react';
import type { Frame } from '../../../src-shared/figure/frame.ts';
import classes from './Landscape.module.css';
import { usePlotDrag } from './use-plot-drag.ts';
import type { ViewControl } from './use-view.ts';

const ZOOM_STEP = 1.6;
/** As a share of the view. */
const PAN_STEP = 0.2;
/** So many pixels of the wheel make one step. */
const WHEEL_STEP = 240;

interface ZoomSurfaceProps {
  frame: Frame;
  control: ViewControl;
  /** They take their own drags, and leave the wheel to the surface. */
  children: ReactNode;
}

/** The plot's ground, which the wheel zooms and a drag pans. */
export function ZoomSurface({ frame, control: { zoom, pan }, children }: ZoomSurfaceProps): JSX.Element {
  const dragging = usePlotDrag(frame);
  function onWheel(event: WheelEvent): void {
    // Otherwise a pinch would zoom the whole page.
    event.preventDefault();
    const toPlot = (event.currentTarget as SVGGElement).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPlot);
    zoom(ZOOM_STEP ** (-event.deltaY / WHEEL_STEP), [frame.x.invert(x), frame.y.invert(y)]);
  }
  function listen(surface: SVGGElement): () => void {
    surface.addEventListener('wheel', onWheel, { passive: false });
    return () => surface.removeEventListener('wheel', onWheel);
  }
  return (
    <g ref={listen}>
      <rect
        className={classes.ground}
        width={frame.width}
        height={frame.height}
        {...dragging(([across, up]) => pan([-across, -up]))}
      />
      {children}
    </g>
  );
}

/** While one of them has the focus, the arrows pan, + and − zoom, and 0 frames the view again. */
export function ZoomButtons({ control }: { control: ViewControl }): JSX.Element {
  const { view, zoom, pan, reset } = control;
  const [across, up] = view.map(([from, to]) => PAN_STEP * (to - from));
  const buttons = [
    { label: 'Zoom out', keys: ['-'], Icon: IconMinus, act: () => zoom(1 / ZOOM_STEP) },
    { label: 'Zoom in', keys: ['+', '='], Icon: IconPlus, act: () => zoom(ZOOM_STEP) },
    { label: 'Frame the region and the results', keys: ['0'], Icon: IconFocusCentered, act: reset },
  ];
  const panByKey = getHotkeyHandler([
    ['ArrowLeft', () => pan([-across, 0])],
    ['ArrowRight', () => pan([across, 0])],
    ['ArrowDown', () => pan([0, -up])],
    ['ArrowUp', () => pan([0, up])],
  ]);
  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    if (event.ctrlKey || event.metaKey) return;
    panByKey(event);
    buttons.find(({ keys }) => keys.includes(event.key))?.act?.();
  }
  return (
    <ActionIcon.Group className={classes.zoom} onKeyDown={onKeyDown}>
      {buttons.map(({ label, keys: [key], Icon, act }) => (
        <Tooltip key={label} label={`${label} (${key}). The arrow keys pan.`}>
          <ActionIcon
            size={24}
            variant="default"
            aria-label={label}
            aria-disabled={!act}
            onClick={() => act?.()}
          >
            <Icon size={14} />
          </ActionIcon>
        </Tooltip>
      ))}
    </ActionIcon.Group>
  );
}
