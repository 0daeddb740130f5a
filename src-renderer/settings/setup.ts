import type { InferResponseType } from 'hono/client';
import type { api } from '../api.ts';

/** The settings, with what the engine knows of the key and of its surroundings. */
export type Setup = InferResponseType<typeof api.settings.$get>;

export interface SetupProps {
  setup: Setup;
  onSaved: (setup: Setup) => void;
}
