import { mapValues } from 'es-toolkit';
import { z } from 'zod';
import { transcriptSchema } from '../../../src-shared/campaign/advice.ts';
import { type CampaignEvent, type Entry, entrySchema } from '../../../src-shared/campaign/events.ts';
import { fitSchema, shortlistSchema } from '../../../src-shared/campaign/forecast.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { filedSchema } from '../../../src-shared/evaluation.ts';
import { polarSchema, pressureSchema } from '../../../src-shared/flow.ts';
import { sentences } from '../../../src-shared/format.ts';
import { boundaryLayerSchema } from '../../../src-shared/layer/layer.ts';
import { CHAIN, FORMAT } from './chain.ts';
import { passOf, type StoredLog } from './migration.ts';

/** Bulky data that is stored beside a log, by key. */
export type Attachments = Record<string, unknown>;

export interface WholeLog {
  entries: Entry[];
  attachments: Attachments;
}

/** By the start of the key. */
const ATTACHMENT_SCHEMAS = Object.entries({
  'fit/': fitSchema,
  'shortlist/': shortlistSchema,
  'transcript/': transcriptSchema,
  'pressures/': filedSchema(pressureSchema),
  'layers/': filedSchema(z.array(boundaryLayerSchema)),
  'polars/': filedSchema(polarSchema),
});

function requiredAttachment(event: CampaignEvent): string | null {
  if (event.type === 'advice-given') return 'fit';
  return event.type === 'review-opened' || (event.type === 'designs-chosen' && event.reranked)
    ? 'shortlist'
    : null;
}

/** The one way in for stored logs, from a database or a file. It upgrades and checks, or refuses. */
export class LogReader {
  readonly #subject: string;
  readonly #advice: string;

  /** A refusal reads "`subject` is damaged at ...", and ends with `advice`. */
  constructor(subject: string, advice: string) {
    this.#subject = subject;
    this.#advice = advice;
  }

  refuseNewer(format: number): void {
    if (format <= FORMAT) return;
    throw new UserError(
      `${this.#subject} was written by a newer Foilwright (format ${format}; this one reads up to ` +
        `${FORMAT}). Update Foilwright to open it.`,
    );
  }

  /** Changes `log` on the way. */
  upgraded(log: StoredLog, format: number): WholeLog {
    this.refuseNewer(format);
    for (const migration of CHAIN.slice(format - 1).flat()) {
      const migrate = passOf(migration, log);
      for (const [place, entry] of log.entries.entries()) {
        try {
          migrate(entry);
        } catch (cause) {
          throw this.damaged(`event ${place + 1}`, `it is not as format ${format} has it`, cause);
        }
      }
    }
    const entries = log.entries.map((entry, place) => this.entry(place + 1, entry));
    const attachments = mapValues(log.attachments, (value, key) => this.attachment(key, value));
    for (const { seq, event } of entries) {
      const kind = requiredAttachment(event);
      if (kind && !attachments[`${kind}/${seq}`])
        throw this.damaged(`event ${seq}`, `its ${kind} is missing`);
    }
    return { entries, attachments };
  }

  entry(seq: number, stored: unknown): Entry {
    return this.checked(entrySchema, stored, `event ${seq}`);
  }

  attachment(key: string, stored: unknown): unknown {
    const schema = ATTACHMENT_SCHEMAS.find(([kind]) => key.startsWith(kind))?.[1] ?? z.never();
    return this.checked(schema, stored, `the attachment ${key.slice(0, 40)}`);
  }

  checked<Schema extends z.ZodType>(schema: Schema, value: unknown, where: string): z.infer<Schema> {
    const result = schema.safeParse(value);
    if (result.success) return result.data;
    const [{ path, message }] = result.error.issues;
    throw this.damaged([where, path.join('.')].filter(Boolean).join(', '), message);
  }

  damaged(where: string, fault: string, cause?: unknown): UserError {
    const message = sentences(`${this.#subject} is damaged at ${where}: ${fault}`, this.#advice);
    return new UserError(message, 'invalid', { cause });
  }
}
