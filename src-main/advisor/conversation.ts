import type { z } from 'zod';
import type { ToolCall } from '../../src-shared/campaign/deliberation.ts';

export interface ToolDefinition {
  name: string;
  description: string;
  schema: z.ZodObject;
}

/** Neither its name nor its input has been checked. */
export interface ToolUse {
  id: string;
  name: string;
  input: unknown;
}

export interface Said {
  model: string;
  text: string;
  uses: ToolUse[];
  /** The reply as it came, thinking included, to be sent back unchanged. */
  blocks: object[];
}

/** A reply, what its tools gave, and anything else that the model is told after it. */
export interface PastTurn {
  said: Said;
  calls: ToolCall[];
  reminder: string | null;
}

/** It only ever grows at its end, so that each turn reads the one before from the cache. */
export interface Conversation {
  /** Unique in its campaign. Each reply is kept under it. */
  name: string;
  system: string;
  tools: ToolDefinition[];
  opening: string;
  past: PastTurn[];
  /** Is given all of a reply's text so far, as it comes. */
  onText(text: string): void;
  /** Is asked after a reply that cannot be used, such as one that ran to the length limit. */
  canAskAgain(): boolean;
}
