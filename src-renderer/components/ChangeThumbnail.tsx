import type { JSX } from 'react';
import { magnification, magnified } from '../../src-shared/figure/section.ts';
import type { Design, DesignSpace } from '../../src-shared/problem/design.ts';
import { SectionThumbnail } from './SectionThumbnail.tsx';

interface ChangeThumbnailProps {
  space: DesignSpace;
  from: Design;
  to: Design;
  width?: number;
}

/** An unsolved design over the one that it comes from, with the change magnified. */
export function ChangeThumbnail({ space, from, to, width = 60 }: ChangeThumbnailProps): JSX.Element {
  const [origin, shape] = [from, to].map(space.surfaces);
  return (
    <SectionThumbnail
      width={width}
      color="var(--fw-predicted)"
      section={magnified(origin, shape, magnification(origin, [shape]))}
      over={space.section(from)}
    />
  );
}
