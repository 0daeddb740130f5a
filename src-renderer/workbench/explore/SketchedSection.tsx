import { Checkbox } from '@mantine/core';
import { zip } from 'es-toolkit';
import { type JSX, memo, useState } from 'react';
import { STATIONS } from '../../../src-shared/airfoil/section.ts';
import { subjectName } from '../../../src-shared/campaign/subject.ts';
import { spanOf } from '../../../src-shared/figure/figure.ts';
import { type Outline, sectionFigure } from '../../../src-shared/figure/section.ts';
import { formatOfChord } from '../../../src-shared/format.ts';
import { leversOf } from '../../../src-shared/problem/levers.ts';
import { nameChange } from '../../../src-shared/problem/name-change.ts';
import { Chart } from '../../chart/Chart.tsx';
import { Legend } from '../../chart/Legend.tsx';
import { Panel } from '../../components/Panel.tsx';
import { DragChart, type Draggable } from './DragChart.tsx';
import classes from './Explore.module.css';
import type { Shaped, Sketch } from './use-sketch.ts';

/** Of the chord. */
const KEY_STEP = 0.0005;

type SketchedSectionProps = Shaped & Pick<Sketch, 'shape'> & { point: number };

export const SketchedSection = memo((props: SketchedSectionProps): JSX.Element => {
  const { space, design, origin, start, moved, shape, point } = props;
  const isFreeForm = leversOf(space).length > 0;
  const [trueAspect, setTrueAspect] = useState(!isFreeForm);
  const color = 'predicted';
  const outlines: Outline[] = [
    {
      name: origin === null ? 'Start' : subjectName(origin),
      section: space.section(start),
      color: 'baseline',
      faint: true,
    },
    {
      name: 'Your sketch, unsolved',
      section: space.section(design),
      color,
      dashed: true,
      filled: true,
      camberLine: true,
    },
  ];
  if (space.conditions(design)[point].flap?.angle)
    outlines.push({
      name: 'With its flap set',
      section: space.cases(design)[point].section,
      color,
      dashed: true,
      faint: true,
    });
  const drawn = sectionFigure(outlines, 'Your sketch, over the design that it started from');
  const heights = outlines.flatMap(({ section }) => section.map(([, y]) => y));
  const figure = trueAspect
    ? drawn
    : { ...drawn, trueAspect, y: { title: 'y/c, stretched', span: spanOf(heights) } };

  const { upper, lower } = space.surfaces(design);
  const drag: Draggable = {
    noun: 'surface',
    curves: { upper: zip([...STATIONS], [...upper]), lower: zip([...STATIONS], [...lower]) },
    step: KEY_STEP,
    format: (value) => formatOfChord(value, 2),
    onDrag: (target) => shape({ kind: 'surface', ...target }),
  };
  const change = moved ? nameChange(space, start, design) : `${space.label(design)}; drag a surface`;
  return (
    <Panel
      title="Section"
      note={isFreeForm ? change : space.label(design)}
      actions={
        <Checkbox
          size="xs"
          label="True aspect"
          checked={trueAspect}
          onChange={({ currentTarget }) => setTrueAspect(currentTarget.checked)}
        />
      }
      flush
      className={classes.section}
    >
      {isFreeForm ? <DragChart figure={figure} drag={drag} /> : <Chart figure={figure} />}
      <Legend series={figure.series} px="sm" pb={4} />
    </Panel>
  );
});
