import { range } from 'es-toolkit';
import loadWabt from 'wabt';

// The prior's inner loops, in WebAssembly's text format, four floats at a time. `matrix.ts` calls them.
// Addresses and strides are in bytes. Nothing is fused, so every processor gives the same bits.

const get = (name: string): string => `(local.get $${name})`;
const set = (name: string, value: string): string => `(local.set $${name} ${value})`;
const int = (value: number): string => `(i32.const ${value})`;
const plus = (left: string, right: string): string => `(i32.add ${left} ${right})`;
const advance = (name: string, by: string): string => set(name, plus(get(name), by));
const declare = (kind: string, type: string, names: string[]): string =>
  names.map((name) => `(${kind} $${name} ${type})`).join(' ');
/** Runs the body until the counter, which rises by `step`, reaches the limit. */
const repeat = (counter: string, step: string, limit: string, body: string): string => `
  ${set(counter, int(0))}
  (loop $${counter} ${body}
    ${advance(counter, step)}
    (br_if $${counter} (i32.lt_u ${get(counter)} ${limit})))`;

const splat = (value: number): string => `(v128.const f32x4 ${value} ${value} ${value} ${value})`;
const add = (left: string, right: string): string => `(f32x4.add ${left} ${right})`;
const times = (...factors: string[]): string =>
  factors.reduce((left, right) => `(f32x4.mul ${left} ${right})`);
const inverseRoot = (value: string): string => `(f32x4.div ${splat(1)} (f32x4.sqrt ${value}))`;

/** `out = onto + left right`, in tiles of 4 rows by 8 columns that stay in registers. */
function product(): string {
  const tile = range(4).flatMap((row) => range(2).map((half) => ({ row, half, sum: `sum${row}${half}` })));
  const rowOf = (name: string, row: number): string =>
    plus(get(name), `(i32.mul ${get(`${name}Stride`)} ${int(row)})`);
  const place = (name: string, row: number, half: number): string =>
    `offset=${16 * half} ${plus(rowOf(name, row), get('column'))}`;
  const step = tile.map(
    ({ row, half, sum }) => `
      ${half === 0 ? set('factor', `(v128.load32_splat ${plus(get(`left${row}`), get('inner'))})`) : ''}
      ${set(sum, add(get(sum), times(get('factor'), get(`right${half}`))))}`,
  );
  const oneTile = `
    ${tile.map(({ row, half, sum }) => set(sum, `(v128.load ${place('onto', row, half)})`)).join('')}
    ${set('cursor', plus(get('right'), get('column')))}
    ${repeat(
      'inner',
      get('leftStep'),
      get('innerEnd'),
      `${set('right0', `(v128.load ${get('cursor')})`)}
       ${set('right1', `(v128.load offset=16 ${get('cursor')})`)}
       ${step.join('')}
       ${advance('cursor', get('rightStride'))}`,
    )}
    ${tile.map(({ row, half, sum }) => `(v128.store ${place('out', row, half)} ${get(sum)})`).join('')}`;
  const fourRows = `
    ${range(4)
      .map((row) => set(`left${row}`, rowOf('left', row)))
      .join('')}
    ${repeat('column', int(32), get('width'), oneTile)}
    ${['out', 'onto', 'left'].map((name) => set(name, rowOf(name, 4))).join('')}`;
  return `(func (export "product")
    ${declare('param', 'i32', ['rows', 'width', ...withStrides(['out', 'onto', 'left', 'right']), 'leftStep', 'innerEnd'])}
    ${declare('local', 'i32', ['row', 'column', 'inner', 'cursor', 'left0', 'left1', 'left2', 'left3'])}
    ${declare('local', 'v128', ['factor', 'right0', 'right1', ...tile.map(({ sum }) => sum)])}
    ${repeat('row', int(4), get('rows'), fourRows)})`;
}

function withStrides(names: string[]): string[] {
  return names.flatMap((name) => [name, `${name}Stride`]);
}

const load = (name: string): string => `(v128.load ${plus(get(name), get('column'))})`;
const store = (name: string, value: string): string =>
  `(v128.store ${plus(get(name), get('column'))} ${value})`;

function elementwise(name: string, matrices: string[], body: string[]): string {
  const oneRow = `
    ${repeat('column', int(16), get('width'), body.join(''))}
    ${matrices.map((matrix) => advance(matrix, get(`${matrix}Stride`))).join('')}`;
  return `(func (export "${name}")
    ${declare('param', 'i32', ['rows', 'width', ...withStrides(matrices)])}
    ${declare('local', 'i32', ['row', 'column'])}
    ${declare('local', 'v128', ['x', 'root'])}
    ${repeat('row', int(1), get('rows'), oneRow)})`;
}

const [x, root] = [get('x'), get('root')];
const cubed = times(root, root, root);
const onePlusSquare = add(splat(1), times(x, x));

/** Writes a function's values and slopes, which share an inverse square root. */
function curve(name: string, underRoot: string, value: string, slope: string): string {
  return elementwise(
    name,
    ['out', 'slopes', 'in'],
    [set('x', load('in')), set('root', inverseRoot(underRoot)), store('out', value), store('slopes', slope)],
  );
}

const gate = times(splat(0.5), add(splat(1), times(x, root)));
const SOURCE = `(module
  (import "arena" "memory" (memory 1))
  ${product()}
  ${elementwise('multiplyAdd', ['out', 'onto', 'left', 'right'], [store('out', add(load('onto'), times(load('left'), load('right'))))])}
  ${curve('activate', onePlusSquare, times(x, gate), add(gate, times(splat(0.5), x, cubed)))}
  ${curve('squash', onePlusSquare, times(x, root), cubed)}
  ${curve('inverseRoot', x, root, times(splat(-0.5), cubed))})`;

export async function assembleKernel(): Promise<Uint8Array> {
  const module = (await loadWabt()).parseWat('kernel.wat', SOURCE);
  module.validate();
  return module.toBinary({}).buffer;
}
