export const limit = (measure, fields) => ({ measure, point: '', x: '', min: '', max: '', ...fields });

export const setting = (name, value, point = '') => ({ setting: name, point, value });

export const duty = (point, fields) => ({
  point,
  medium: 'air',
  chord: '',
  speed: '',
  secondSpeed: '',
  loading: '',
  altitude: '',
  depth: '',
  temperature: '',
  ...fields,
});
