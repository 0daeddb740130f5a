import type { Setup } from '../../src-main/api/routes/settings.ts';

export interface SetupProps {
  setup: Setup;
  onSaved: (setup: Setup) => void;
}
