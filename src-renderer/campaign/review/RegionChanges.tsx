import { Fragment, type JSX } from 'react';
import { describeBounds } from '../../../src-shared/campaign/trail.ts';
import type { Axis } from '../../../src-shared/problem/design.ts';
import { axisNamed, onAxesOf, type Region } from '../../../src-shared/problem/region.ts';
import { useSpace } from '../../open-campaign/derived.ts';
import prose from '../../open-campaign/hypothesis/MarkedText.module.css';
import classes from './Review.module.css';

function describe(region: Region, axis: Axis): string {
  return Object.hasOwn(region, axis.name) ? describeBounds(axis, region[axis.name]) : 'any';
}

/** A region's bounds, a line for each axis, with those that differ from `before` marked. */
export function RegionChanges({ before, after }: { before: Region; after: Region }): JSX.Element {
  const space = useSpace();
  const axes = Object.keys(onAxesOf(space, { ...before, ...after })).map((name) => axisNamed(space, name));
  if (axes.length === 0) return <div className={prose.marked}>The whole space.</div>;
  return (
    <dl className={`${prose.marked} ${classes.bounds}`}>
      {axes.map((axis) => {
        const [was, is] = [describe(before, axis), describe(after, axis)];
        return (
          <Fragment key={axis.name}>
            <dt>{axis.label}</dt>
            <dd>
              {was === is ? (
                is
              ) : (
                <>
                  <ins>{is}</ins> <del>{was}</del>
                </>
              )}
            </dd>
          </Fragment>
        );
      })}
    </dl>
  );
}
