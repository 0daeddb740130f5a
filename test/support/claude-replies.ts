import { NO_CHANGE } from '../../src-shared/brief-change/schema.ts';
import type { ModelCall } from '../../src-shared/campaign/advice.ts';
import { draftReply } from './brief-change.ts';
import { defaultTurn } from './claude-tools.ts';

export type Purpose = ModelCall['purpose'];

interface Schema {
  properties?: Record<string, Schema>;
}

interface TextBlock {
  text: string;
  cache_control?: unknown;
}

interface ContentBlock extends TextBlock {
  id?: string;
  signature?: string;
  tool_use_id?: string;
  content?: string;
  is_error?: boolean;
}

export interface MessageBody {
  model: string;
  max_tokens: number;
  system: TextBlock[];
  tools?: { name: string }[];
  messages: { role: string; content: ContentBlock[] }[];
  output_config: { effort?: string; format: { schema: Schema } };
}

export interface Parameter {
  name: string;
  min: number;
  max: number;
  /** Present when a region must list its values. */
  choices: number[] | null;
}

/** A request as it arrived, and what it says. Table rows are keyed by column; other cells than numbers are NaN. */
export interface ModelRequest {
  purpose: Purpose;
  body: MessageBody;
  system: string;
  prompt: string;
  /** In a conversation with tools: the turn asked for, from 0, and what the last one was answered with. */
  turn: number;
  answers: ContentBlock[];
  parameters: Parameter[];
  observations: Record<string, number>[];
  candidates: Record<string, number>[];
}

const PURPOSE_BY_FIELD: Record<string, Purpose> = {
  hypothesis: 'update',
  predictions: 'predict',
  roles: 'roles',
  rationale: 'starts',
  region: 'region',
  answer: 'question',
  name: 'draft',
};

export function readRequest(body: MessageBody): ModelRequest {
  const join = (blocks: TextBlock[]) => blocks.map(({ text }) => text).join('\n\n');
  const system = join(body.system);
  const prompt = join(body.messages[0].content);
  return {
    turn: (body.messages.length - 1) / 2,
    answers: body.messages.slice(1).at(-1)?.content ?? [],
    purpose: body.tools
      ? 'deliberate'
      : PURPOSE_BY_FIELD[Object.keys(body.output_config.format.schema.properties ?? {})[0]],
    body,
    system,
    prompt,
    parameters: linesIn(system, 'parameters').map(readParameter),
    observations: readTable(linesIn(prompt, 'observations')),
    candidates: readTable(linesIn(prompt, 'candidates')),
  };
}

function linesIn(text: string, tag: string): string[] {
  return text.match(new RegExp(`<${tag}>\\n([^<]*)\\n</${tag}>`))?.[1].split('\n') ?? [];
}

function readParameter(line: string): Parameter {
  const [name, range] = line.split(': ');
  const numbers = (range.match(/-?\d[\d.e+-]*/g) ?? []).map(Number);
  const choices = range.startsWith('one of') ? numbers : null;
  return { name, min: numbers[0], max: choices?.at(-1) ?? numbers[1], choices };
}

function readTable([header, ...rows]: string[]): Record<string, number>[] {
  return rows.map((row) => {
    const cells = row.split('|');
    return Object.fromEntries(header.split('|').map((column, place) => [column, Number(cells[place])]));
  });
}

/** A region in the reply's form, reaching `reach` of each parameter's span either side of a design. */
export function regionAround(
  parameters: Parameter[],
  centre: Record<string, number> | undefined,
  reach = 0.35,
) {
  return Object.fromEntries(
    parameters.map(({ name, min, max, choices }) => {
      const middle = Math.min(max, Math.max(min, centre?.[name] ?? (min + max) / 2));
      const radius = centre ? reach * (max - min) : max - min;
      const bounds = { min: Math.max(min, middle - radius), max: Math.min(max, middle + radius) };
      return [name, choices?.filter((value) => value >= bounds.min && value <= bounds.max) ?? bounds];
    }),
  );
}

/** A valid reply made from the request alone. It shows the protocol, and nothing of a model's judgement. */
export function defaultReply(request: ModelRequest): unknown {
  const { prompt, parameters, observations, candidates, body } = request;
  const bestNumber = Number(prompt.match(/The best so far is #(\d+)/)?.[1]);
  const best = observations.find((row) => row['#'] === bestNumber);
  switch (request.purpose) {
    case 'update':
      return {
        hypothesis: `Stand-in hypothesis after ${observations.length} observations: search near the best one.`,
        cites: best ? [bestNumber] : [],
        region: regionAround(parameters, best),
      };
    case 'deliberate':
      return defaultTurn(request);
    case 'region':
      return { region: regionAround(parameters, best) };
    case 'predict':
      return { predictions: candidates.map((row) => ({ id: row.id, value: interpolate(request, row) })) };
    case 'question':
      return { answer: `Stand-in answer from ${observations.length} observations.`, change: NO_CHANGE };
    case 'draft':
      return draftReply();
    case 'roles': {
      const ids = Object.keys(body.output_config.format.schema.properties?.roles.properties ?? {});
      return { roles: Object.fromEntries(ids.map((id) => [id, `Stand-in role for ${id}.`])) };
    }
    case 'starts': {
      const count = Number(prompt.match(/Propose exactly (\d+)/)?.[1]);
      const designs = Array.from({ length: count }, (_, row) =>
        spreadDesign(parameters, row + prompt.length),
      );
      return { rationale: 'Stand-in starts, spread over the ranges.', designs };
    }
  }
}

function spreadDesign(parameters: Parameter[], row: number): Record<string, number> {
  return Object.fromEntries(
    parameters.map(({ name, min, max, choices }, column) => {
      const share = (row * Math.sqrt(column + 1.7)) % 1;
      return [name, choices?.[Math.floor(share * choices.length)] ?? min + (0.25 + share / 2) * (max - min)];
    }),
  );
}

/** Inverse-distance weighting that favours later rows, so that orderings disagree a little, as a model's do. */
function interpolate({ system, parameters, observations }: ModelRequest, candidate: Record<string, number>) {
  const objective = system.match(/The goal is to \w+ (.+)\. A design is given/)?.[1] ?? '';
  let total = 0;
  let weights = 0;
  observations.forEach((row, place) => {
    if (Number.isNaN(row[objective])) return;
    const offsets = parameters.map(({ name, min, max }) => (row[name] - candidate[name]) / (max - min || 1));
    const weight = (1 + place / observations.length) / (0.01 + Math.hypot(...offsets) ** 4);
    total += weight * row[objective];
    weights += weight;
  });
  return weights > 0 ? total / weights : 1;
}
