import { type Duty, pointOfDuty } from '../duty/duty.ts';
import { formatList, formatNumber, formatReynolds } from '../format.ts';
import { foldName, oneLine } from '../formats/text.ts';
import { describeGiven } from '../problem/describe-point.ts';
import { workOut } from './arithmetic.ts';
import { readDuty } from './duty.ts';
import type { BriefChange, StatedDuty, StatedSetting } from './schema.ts';

/** An operator with something before it, which a sign or an exponent's is not. */
const IS_SUM = /[*/×]|[^\seE]\s*[-+]/;

const PLACINGS = ['cl', 'alpha', 'alphaOf'];

function describeFluid(duty: Duty): string {
  if (duty.medium === 'air')
    return duty.altitude === 0 ? 'air at sea level' : `air at ${formatNumber(duty.altitude)} m`;
  const depth = duty.depth === undefined ? '' : `, ${formatNumber(duty.depth, 3)} m deep`;
  return `${duty.medium.replace('-', ' ')} at ${formatNumber(duty.temperature, 3)} °C${depth}`;
}

/** A lift that a setting then replaces is left out, as the brief does not have it. */
function describeDuty(stated: StatedDuty, settings: StatedSetting[]): string {
  const duty = readDuty(stated);
  const { chord, speed, secondSpeed = speed, loading } = duty;
  const { re, reScaling, cl, cpMin } = pointOfDuty(duty);
  const speeds = new Set(
    [speed, secondSpeed].sort((one, other) => one - other).map((each) => formatNumber(each, 3)),
  );
  const load = loading === undefined ? '' : `, carrying ${formatNumber(loading, 3)} kg/m²`;
  const isPlaced = settings.some(
    ({ setting, point }) =>
      PLACINGS.includes(setting) && [foldName(stated.point), 'all'].includes(foldName(point)),
  );
  const found = [
    `${reScaling === 'fixed' ? 'Re' : 'Re √CL'} ${formatReynolds(re)}`,
    ...(cl === undefined || isPlaced ? [] : [describeGiven({ cl })]),
    ...(cpMin ? [`cavitation at Cp ${cpMin.min}`] : []),
  ];
  return `${stated.point}: a chord of ${formatNumber(1000 * chord)} mm at ${[...speeds].join(' to ')} m/s${load}, in ${describeFluid(duty)}, gives ${formatList(found)}.`;
}

/** What the program worked out for a sound change, so that the expert can check what went into it. */
export function describeWorkings({ duties, settings, limits }: BriefChange): string[] {
  const sums = limits.flatMap(({ x, min, max }) => [x, min, max]).filter((text) => IS_SUM.test(text));
  return [
    ...duties.map((duty) => describeDuty(duty, settings)),
    ...settings.flatMap(({ setting, point }) =>
      setting === 're' ? `${point}: Re is given outright, and is not the calculator's.` : [],
    ),
    ...[...new Set(sums)].map((text) => `${text} = ${formatNumber(workOut(text))}`),
  ].map(oneLine);
}
