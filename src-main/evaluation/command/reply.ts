import { attempt, pick } from 'es-toolkit';
import { z } from 'zod';
import { coefficientsSchema, type FlowCase, type PointResult } from '../../../src-shared/flow.ts';
import { oneLine, quoted } from '../../../src-shared/formats/text.ts';
import { COEFFICIENTS, type Output } from '../../../src-shared/measures/point.ts';

const MAX_CAUSE_LENGTH = 300;

/** Other fields are read only when they were asked for, as a command may mean anything by them. */
const ALWAYS_READ: Output[] = [...COEFFICIENTS, 'transitionTop', 'transitionBottom'];

type Asked = Omit<FlowCase, 'section'>;

const refusalSchema = z.object({ error: z.string() });
const listSchema = z.object({ points: z.array(z.unknown()) });

export function failAll(
  cases: Asked[],
  cause: string,
  status: 'failed' | 'timeout' = 'failed',
): PointResult[] {
  return cases.map(() => ({ status, cause }));
}

function lastLine(text: string): string {
  return text.trimEnd().split('\n').at(-1) ?? '';
}

/** The end of a text, where programs say what went wrong. A launcher such as srun adds a line after it. */
export function lastWords(text: string): string {
  return oneLine(text.trimEnd().split('\n').slice(-3).join(' / ')).slice(-MAX_CAUSE_LENGTH);
}

/** Solvers log as they go, so the JSON may be only the last line. */
function jsonIn(output: string): unknown {
  const parse = (text: string): unknown => attempt(() => JSON.parse(text.trim()))[1];
  return parse(output) ?? parse(lastLine(output));
}

function readPoint(entry: unknown, { flow: { given, value }, wanted = [] }: Asked): PointResult {
  const refusal = refusalSchema.safeParse(entry);
  if (refusal.success)
    return {
      status: 'failed',
      cause: `The command said: ${oneLine(refusal.data.error).slice(0, MAX_CAUSE_LENGTH)}`,
    };
  const stated: Record<string, unknown> = Object.assign({ [given]: value }, entry);
  const parsed = coefficientsSchema.safeParse(pick(stated, [...ALWAYS_READ, ...wanted]));
  if (parsed.success) return { ...parsed.data, status: 'confirmed' };
  const [{ path, message }] = parsed.error.issues;
  return { status: 'failed', cause: `The command gave no usable "${path.join('.')}". ${message}` };
}

/** Reads a command's standard output: `{"points": [...]}`, the bare list, or one point alone. */
export function readReply(output: string, cases: Asked[]): PointResult[] {
  const reply = jsonIn(output);
  if (reply === null || typeof reply !== 'object') {
    const printed = output.trim() ? `ended its output with ${quoted(lastLine(output))}` : 'printed nothing';
    return failAll(
      cases,
      `The command ${printed}. Expected JSON such as {"points": [{"cl": 1, "cd": 0.01, "cm": 0}]}`,
    );
  }
  if (refusalSchema.safeParse(reply).success) return cases.map((asked) => readPoint(reply, asked));
  const entries = listSchema.safeParse(reply).data?.points ?? [reply].flat();
  if (entries.length !== cases.length) {
    return failAll(
      cases,
      `The command must give one result for each operating point: ${cases.length}, not ${entries.length}`,
    );
  }
  return cases.map((asked, index) => readPoint(entries[index], asked));
}
