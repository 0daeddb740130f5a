import { nacaSection } from '../../src-shared/airfoil/naca.ts';

export const SEED = { name: 'Seed', section: nacaSection({ m: 2, p: 4, t: 10 }) };
export const SEED_FILE = [SEED.name, ...SEED.section.map((point) => point.join(' '))].join('\n');

export const JOB = `&info
  description(1) = 'A slope racer,'
  description(2) = '90 %25 done'
  author = 'Me'
/
&optimization_options
  airfoil_file = 'seed.dat'
  shape_functions = 'bezier'
/
&operating_conditions
  noppoint = 2
  re_default = 3.d5
  op_point(1) = 0.2, optimization_type(1) = 'min-drag'
  op_point(2) = 0.7, optimization_type(2) = 'target-glide', target_value(2) = 70
/
&geometry_targets
  ngeo_targets = 1, target_type(1) = 'Thickness', target_value(1) = 0.095
/
`;
