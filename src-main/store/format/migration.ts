/** JSON as an older version wrote it. The present types do not describe it, and nothing has checked it. */
// biome-ignore lint/suspicious/noExplicitAny: what a migration leaves is checked against the present schemas.
export type Stored = any;

export interface StoredLog {
  entries: Stored[];
  attachments: Record<string, Stored>;
}

/** What a migration may know of an event's log. It sees nothing later, so a fork stays its parent's prefix. */
export interface LogSoFar {
  seq: number;
  /** The `created` event's. */
  problem: Stored;
  /** By index. */
  designs: Stored[];
  /** The earlier events, which this migration has already changed. */
  events: Stored[];
  /** All of the log's, to read, change, add to or delete from. */
  attachments: Record<string, Stored>;
}

/**
 * Changes one event in place. It can neither add nor drop one, so sequence numbers hold wherever they
 * are named: in events, in attachments' keys and in people's notes. It spells out the shapes and keys
 * that it knows, and calls no code that may change with the format.
 */
export type Migration = (event: Stored, log: LogSoFar) => void;

function designsAddedBy(event: Stored): Stored[] {
  return (event.choices ?? event.results ?? []).map(({ design }: Stored) => design);
}

/** Returns the function that takes each entry of the log in turn. */
export function passOf(migration: Migration, { entries, attachments }: StoredLog): (entry: Stored) => void {
  const [designs, events]: Stored[][] = [[], []];
  return ({ seq, event }) => {
    migration(event, { seq, problem: entries[0].event.problem, designs, events, attachments });
    designs.push(...designsAddedBy(event));
    events.push(event);
  };
}
