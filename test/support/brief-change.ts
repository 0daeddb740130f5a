import { NO_CHANGE } from '../../src-shared/brief-change/schema.ts';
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

/** A reply to a question. */
export const answerWith = (answer, change = {}) => ({ answer, change: { ...NO_CHANGE, ...change } });

/** A reply to a description. */
export const draftReply = (fields = {}, change = {}) => ({
  name: 'Stand-in wing',
  baseline: 'NACA 2410',
  symmetric: false,
  trailingEdgeGap: '0.6 mm / 200 mm',
  change: {
    ...NO_CHANGE,
    addPoints: [{ name: 'Cruise', like: '' }],
    duties: [
      duty('Cruise', {
        chord: '200 mm',
        speed: '10 m/s',
        secondSpeed: '20 m/s',
        loading: '1.6 kg / (2 m * 200 mm)',
      }),
    ],
    limits: [limit('thickness', { min: '18 mm / 200 mm' })],
    ...change,
  },
  assumptions: ['The chord is 200 mm.'],
  ...fields,
});
