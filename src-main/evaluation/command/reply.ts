import { attempt } from 'es-toolkit';
import { z } from 'zod';
import { coefficientsSchema, type Flow, type PointResult } from '../../../src-shared/flow.ts';
import { oneLine, quoted } from '../../../src-shared/formats/text.ts';

const MAX_CAUSE_LENGTH = 300;

const refusalSchema = z.object({ error: z.string() });
const listSchema = z.object({ points: z.array(z.unknown()) });

export function failAll(
  flows: Flow[],
  cause: string,
  status: 'failed' | 'timeout' = 'failed',
): PointResult[] {
  return flows.map(() => ({ status, cause }));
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

function readPoint(entry: unknown, { given, value }: Flow): PointResult {
  const refusal = refusalSchema.safeParse(entry);
  if (refusal.success)
    return {
      status: 'failed',
      cause: `The command said: ${oneLine(refusal.data.error).slice(0, MAX_CAUSE_LENGTH)}`,
    };
  const parsed = coefficientsSchema.safeParse(Object.assign({ [given]: value }, entry));
  if (parsed.success) return { ...parsed.data, status: 'confirmed' };
  const [{ path, message }] = parsed.error.issues;
  return { status: 'failed', cause: `The command gave no usable "${path.join('.')}". ${message}` };
}

/** Reads a command's standard output: `{"points": [...]}`, the bare list, or one point alone. */
export function readReply(output: string, flows: Flow[]): PointResult[] {
  const reply = jsonIn(output);
  if (reply === null || typeof reply !== 'object') {
    const printed = output.trim() ? `ended its output with ${quoted(lastLine(output))}` : 'printed nothing';
    return failAll(
      flows,
      `The command ${printed}. Expected JSON such as {"points": [{"cl": 1, "cd": 0.01, "cm": 0}]}`,
    );
  }
  if (refusalSchema.safeParse(reply).success) return flows.map((flow) => readPoint(reply, flow));
  const entries = listSchema.safeParse(reply).data?.points ?? [reply].flat();
  if (entries.length !== flows.length) {
    return failAll(
      flows,
      `The command must give one result for each operating point: ${flows.length}, not ${entries.length}`,
    );
  }
  return flows.map((flow, index) => readPoint(entries[index], flow));
}
