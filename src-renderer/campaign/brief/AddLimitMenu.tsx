import { Menu } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { isEqual, sortBy } from 'es-toolkit';
import type { JSX } from 'react';
import { namesOf } from '../../../src-shared/measures/measure.ts';
import { SHAPE_MEASURES } from '../../../src-shared/measures/shape.ts';
import { type LimitLine, limitAt } from '../../../src-shared/problem/brief-lines.ts';
import { REAR_STATION } from '../../../src-shared/problem/limit-place.ts';
import { LIMITED_AT_POINTS, type Problem } from '../../../src-shared/problem/schema.ts';
import type { LimitPlace } from '../../../src-shared/problem/with-limit.ts';
import { Hint, QuietButton } from '../../components/controls.tsx';

/** What an optimizer most often gives away comes first. */
const FIRST = ['clMax', 'cm', 'stallAlpha', 'stallMargin'];

interface AddLimitMenuProps {
  problem: Problem;
  taken: LimitPlace[];
  onAdd(line: LimitLine): void;
}

export function AddLimitMenu({ problem, taken, onAdd }: AddLimitMenuProps): JSX.Element {
  const isFree = (place: LimitPlace): boolean => !taken.some((each) => isEqual(each, place));
  const groups: Record<string, LimitPlace[]> = {
    'Of the flow': sortBy(
      LIMITED_AT_POINTS.flatMap(
        (measure) => problem.points.map((_, point) => ({ measure, point })).find(isFree) ?? [],
      ),
      [({ measure }) => (FIRST.includes(measure) ? FIRST.indexOf(measure) : FIRST.length)],
    ),
    'Of the shape': [
      ...namesOf(SHAPE_MEASURES).map((measure) => ({ measure })),
      { measure: 'thicknessAt', x: REAR_STATION },
    ].filter(isFree),
  };
  return (
    <Menu position="bottom-end" returnFocus={false}>
      <Menu.Target>
        <QuietButton leftSection={<IconPlus size={14} />}>Add a limit</QuietButton>
      </Menu.Target>
      <Menu.Dropdown display="flex" style={{ gap: 8 }}>
        {Object.entries(groups).map(([title, places]) => (
          <div key={title}>
            <Menu.Label>{title}</Menu.Label>
            {places.map((place) => {
              const line = limitAt(problem, place);
              const { label, symbol } = line.measure;
              return (
                <Menu.Item
                  key={place.measure}
                  py={2}
                  fz="xs"
                  rightSection={symbol !== label && <Hint ml="xs">{symbol}</Hint>}
                  onClick={() => onAdd(line)}
                >
                  {label}
                </Menu.Item>
              );
            })}
          </div>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
