import { memoize } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import type { Section } from '../../../src-shared/airfoil/section.ts';
import type { Flow, Polar } from '../../../src-shared/flow.ts';
import { seligText } from '../../../src-shared/formats/selig.ts';
import type { Answer } from './run.ts';

/** A flow without the angle or lift to solve at. */
export type Freestream = Polar['flow'];

export interface RecipeStep extends Pick<Flow, 'given' | 'value'> {
  /** Starts from the last step's boundary layer, and so inherits any false solution in it. */
  warm?: boolean;
  /** Takes the place of the stream's Reynolds number, from this step on. */
  re?: number;
  /** Takes the place of the recipe's limit, from this step on. It may be no more than that. */
  iterations?: number;
  /** Also saves the pressure distribution. */
  pressure?: boolean;
  /** Also saves the boundary layer. */
  layer?: boolean;
}

/** All that one XFOIL process is told. It holds numbers only, so no user's text can reach XFOIL. */
export interface Recipe {
  section: Section;
  stream: Freestream;
  panels: number;
  steps: RecipeStep[];
  /** Ends the process at the first step that fails, as later ones would start from its wreckage. */
  stopAtFailure?: boolean;
  /** The most that a step may take. */
  iterations?: number;
  /** Ends the process once the answers so far will do. It is no part of the script, nor of the cache's key. */
  enough?(answers: Answer[]): boolean;
}

/** XFOIL's default, which `PANE` gives. */
export const DEFAULT_PANELS = 160;
export const ITERATION_LIMIT = 60;
export const SECTION_FILE = 'section.dat';

export function freestreamOf({ re, reScaling, mach, ncrit, tripTop, tripBottom }: Freestream): Freestream {
  return { re, reScaling, mach, ncrit, tripTop, tripBottom };
}

export function pressureFile(stepIndex: number): string {
  return `cp${stepIndex}.txt`;
}

export function layerFile(stepIndex: number): string {
  return `layer${stepIndex}.txt`;
}

function decimal(value: number): string {
  return value.toFixed(6);
}

function stepCommands(step: RecipeStep, index: number): string[] {
  const { given, value, re, iterations, warm, pressure, layer } = step;
  return [
    // INIT is a toggle: before the first solve it would mark an empty boundary layer as ready.
    ...(index > 0 && !warm ? ['INIT'] : []),
    ...(re ? [`RE ${decimal(re)}`] : []),
    ...(iterations ? [`ITER ${iterations}`] : []),
    `${given === 'alpha' ? 'ALFA' : 'CL'} ${decimal(value)}`,
    ...(pressure ? [`CPWR ${pressureFile(index)}`] : []),
    ...(layer ? [`DUMP ${layerFile(index)}`] : []),
  ];
}

/** An empty line leaves a menu. */
export function scriptOf({ stream, panels, steps, iterations = ITERATION_LIMIT }: Recipe): string {
  return [
    ...['PLOP', 'G', ''],
    `LOAD ${SECTION_FILE}`,
    ...(panels === DEFAULT_PANELS ? ['PANE'] : ['PPAR', `N ${panels}`, '', '']),
    'OPER',
    ...[
      'VPAR',
      `N ${decimal(stream.ncrit)}`,
      `XTR ${decimal(stream.tripTop)} ${decimal(stream.tripBottom)}`,
      '',
    ],
    `MACH ${decimal(stream.mach)}`,
    ...(stream.reScaling === 'sqrt-cl' ? ['TYPE 2'] : []),
    `VISC ${decimal(stream.re)}`,
    `ITER ${iterations}`,
    ...steps.flatMap(stepCommands),
    ...['', 'QUIT', ''],
  ].join('\n');
}

/** The very text that an export saves, so that plain XFOIL repeats our result from that file. */
export const sectionText: (section: Section) => string = memoize(
  (section: Section) => seligText({ name: 'section', section }),
  { cache: new LRUCache<Section, string>({ max: 16 }) },
);
