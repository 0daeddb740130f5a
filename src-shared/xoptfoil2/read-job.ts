import { range, uniqBy } from 'es-toolkit';
import type { NamedSection } from '../airfoil/section.ts';
import { UserError } from '../errors.ts';
import type { FieldPath } from '../formats/field-types.ts';
import { type FieldFault, issueFaults } from '../formats/issues.ts';
import { readNamelists } from '../formats/namelist.ts';
import { naming, oneLine, plainText } from '../formats/text.ts';
import { openTree } from '../formats/yaml.ts';
import { problemFaults } from '../problem/check.ts';
import { faultIf } from '../problem/fault.ts';
import type { BaselineReader } from '../problem/parse.ts';
import { MAX_NAME_LENGTH, type Problem, problemSchema } from '../problem/schema.ts';
import { translateConstraints, translateShape } from './geometry.ts';
import { type Job, jobSchema, jobTree } from './job.ts';
import { translatePoints } from './points.ts';
import { merged, type Translation, within } from './translation.ts';
import { type NotHonoured, setAsideUnused } from './unused-settings.ts';

export interface TranslatedJob {
  problem: Problem;
  notHonoured: NotHonoured[];
}

const MAX_MEGABYTES = 1;
const MAX_DESCRIPTION_LENGTH = 2000;
const ITERATIONS = { exhaustive: 55, quick: 25, quick_camb_thick: 25 };

/** `.inp` is what Xoptfoil2 1.0 first called them. */
export const JOB_EXTENSIONS = ['.xo2', '.inp'];

export function isJobFile(fileName: string): boolean {
  return JOB_EXTENSIONS.some((extension) => fileName.toLowerCase().endsWith(extension));
}

/** The entries of a group's lists that lie past the count which the group itself gives. */
function uncounted(job: Job, group: 'operating_conditions' | 'geometry_targets', key: string): FieldFault[] {
  const settings: Record<string, unknown> = job[group];
  const count = Number(settings[key]);
  const message = `As in Xoptfoil2, entries past ${key} = ${count} are not read.`;
  return Object.entries(settings).flatMap(([name, list]) =>
    (Array.isArray(list) ? list : []).flatMap((value, index) =>
      faultIf(index >= count && value !== null, [group, name, index], message),
    ),
  );
}

function translate(job: Job, seed: NamedSection, name: string): Required<Translation<object>> {
  const points = translatePoints(job);
  const listed = merged(points.map((point, index) => within(index, point)));
  const general = {
    input: {
      name: oneLine(name).slice(0, MAX_NAME_LENGTH) || undefined,
      description: oneLine(job.info.description.join(' ')).slice(0, MAX_DESCRIPTION_LENGTH) || undefined,
      // Xoptfoil2 weighs each point relative to the seed, as only this objective and a score do.
      objective: (points.length === 1 && points[0].input.objective) || 'min-drag',
      budget: { iterations: ITERATIONS[job.particle_swarm_options.convergence_profile] },
    },
    origins: { points: ['operating_conditions', 'noppoint'] },
    notHonoured: [
      ...uncounted(job, 'operating_conditions', 'noppoint'),
      ...uncounted(job, 'geometry_targets', 'ngeo_targets'),
    ],
    faults: faultIf(
      !job.xfoil_run_options.viscous_mode,
      ['xfoil_run_options', 'viscous_mode'],
      'must be true, as every flow is solved with its boundary layer',
    ),
  };
  return merged<object>([
    general,
    within('shape', translateShape(job, seed)),
    within('points', { ...listed, input: Object.values(listed.input) }),
    within('constraints', translateConstraints(job, seed)),
  ]);
}

/** Moves a fault of the problem to the setting that the field, or the nearest one around it, came from. */
function blame({ path, message }: FieldFault, origins: Record<string, FieldPath>): FieldFault {
  const around = range(path.length, 0, -1).map((length) => origins[path.slice(0, length).join('.')]);
  return { path: around.find(Boolean) ?? ['operating_conditions'], message };
}

function settingName(path: FieldPath): string {
  return path
    .map((step) => (typeof step === 'number' ? `(${step + 1})` : `.${String(step)}`))
    .join('')
    .slice(1);
}

/** An Xoptfoil2 job as an ordinary problem, which is named after its file. */
export function readJob(text: string, fileName: string, readSeed: BaselineReader): TranslatedJob {
  const plain = plainText(text, fileName, MAX_MEGABYTES);
  const groups = naming(fileName, () => readNamelists(plain));
  if (groups.length === 0)
    throw new UserError(`${fileName} has no group such as &operating_conditions. Is it an Xoptfoil2 job?`);
  const { used, unused } = setAsideUnused(groups);
  const file = openTree(
    naming(fileName, () => jobTree(used)),
    jobSchema,
    fileName,
  );
  const job = file.check(file.input);

  const seed = file.reading(['optimization_options', 'airfoil_file'], () =>
    readSeed(job.optimization_options.airfoil_file),
  );
  const stem = fileName.replace(/^.*[\\/]|\.\w+$/g, '');
  const { input, origins, notHonoured, faults } = translate(
    job,
    { name: seed.name, section: seed.section },
    stem,
  );
  if (faults.length > 0) throw file.refusal(faults);
  const { data: problem, error } = problemSchema.safeParse(input, { reportInput: true });
  // Without the schema, the faults offer no forms that only a problem file has.
  const refused = error ? issueFaults(error) : problemFaults(problem);
  if (!problem || refused.length > 0)
    throw file.refusal(
      uniqBy(
        refused.map((fault) => blame(fault, origins)),
        (fault) => JSON.stringify(fault),
      ),
    );

  const changed = notHonoured.map(({ path, message }) => ({
    setting: settingName(path),
    line: file.lineOf(path),
    reason: message,
  }));
  return { problem, notHonoured: uniqBy([...changed, ...unused], (entry) => JSON.stringify(entry)) };
}
