import { groupBy } from 'es-toolkit';
import { z } from 'zod';
import type { NamelistGroup } from '../formats/namelist.ts';
import { jobSchema } from './job.ts';

/** A setting of a job file that the problem does not carry out as written. */
export const notHonouredSchema = z.object({ setting: z.string(), line: z.int(), reason: z.string() });
export type NotHonoured = z.infer<typeof notHonouredSchema>;

export const NO_MATCHING = 'Foilwright does not match one section to another.';

/** By reason, then by group. `*` stands for all of a group's settings. */
const UNUSED: [string, Record<string, string>][] = [
  [
    'Foilwright searches CST shapes around the seed, on both surfaces.',
    {
      optimization_options: 'shape_functions',
      bezier_options: '*',
      bspline_options: '*',
      hicks_henne_options: '*',
      camb_thick_options: '*',
      geometry_targets: 'preset_to_target',
    },
  ],
  [
    'Foilwright searches by Bayesian optimization, within a budget of designs.',
    {
      particle_swarm_options:
        'pop min_radius max_iterations max_retries max_speed init_attempts rescue_particle',
      simplex_options: '*',
    },
  ],
  ['Weights stay as they are given.', { operating_conditions: 'dynamic_weighting dynamic_weighting_spec' }],
  [
    'Foilwright sets up and retries XFOIL itself, and confirms results on other panellings.',
    {
      paneling_options: '*',
      xfoil_run_options: 'bl_maxit vaccel fix_unconverged reinitialize detect_bubble',
    },
  ],
  [
    'Reversals and ripples are counted with fixed thresholds.',
    {
      curvature:
        'curv_threshold bump_threshold spike_threshold max_spikes_top max_spikes_bot curv_top_spec curv_bot_spec',
    },
  ],
  [
    'There is no such limit. The nose and the trailing edge are kept buildable instead.',
    {
      curvature: 'max_te_curvature check_le_curvature max_le_curvature_diff',
      constraints: 'min_te_top_angle max_te_bot_angle',
    },
  ],
  [NO_MATCHING, { geometry_targets: 'target_string' }],
  ['Polars are saved from the finished campaign.', { polar_generation: '*' }],
  [
    'This concerns only how Xoptfoil2 itself runs.',
    {
      optimization_options: 'cpu_threads show_details wait_at_end',
      xfoil_run_options: 'silent_mode show_details',
    },
  ],
];

function reasonFor(group: string, key: string): string | undefined {
  const lists = (keys: Record<string, string>): boolean =>
    Object.hasOwn(keys, group) && (keys[group] === '*' || keys[group].split(' ').includes(key));
  const reason = UNUSED.find(([, keys]) => lists(keys))?.[0];
  if (reason || Object.hasOwn(jobSchema.shape, group)) return reason;
  return `Xoptfoil2 has no group &${group}. Is it misspelt?`;
}

/** Parts the settings that bear on the problem from those that have no counterpart. */
export function setAsideUnused(groups: NamelistGroup[]): { used: NamelistGroup[]; unused: NotHonoured[] } {
  const used: NamelistGroup[] = [];
  const unused: NotHonoured[] = [];
  for (const group of groups) {
    const isRepeat = used.some(({ name }) => name === group.name);
    const variables = new Map(group.variables);
    for (const [key, { line }] of group.variables) {
      const reason = isRepeat
        ? 'As in Xoptfoil2, only the first group of a name is read.'
        : reasonFor(group.name, key);
      if (!reason) continue;
      unused.push({ setting: `${group.name}.${key}`, line, reason });
      variables.delete(key);
    }
    if (!isRepeat && Object.hasOwn(jobSchema.shape, group.name)) used.push({ ...group, variables });
  }
  return { used, unused };
}

/** Each reason once, with its settings as in "ncp_top (line 12), ncp_bot (line 13)". */
export function byReason(notHonoured: NotHonoured[]): { settings: string; reason: string }[] {
  return Object.entries(groupBy(notHonoured, ({ reason }) => reason)).map(([reason, entries]) => ({
    settings: entries.map(({ setting, line }) => `${setting.split('.')[1]} (line ${line})`).join(', '),
    reason,
  }));
}
