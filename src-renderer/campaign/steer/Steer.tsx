import type { JSX } from 'react';
import { nextStep } from '../../../src-shared/campaign/progress.ts';
import { Panel } from '../../components/Panel.tsx';
import { useCampaign } from '../store/store.ts';

export function Steer(): JSX.Element {
  return <Panel title="Next step">{useCampaign(({ shown }) => nextStep(shown))}</Panel>;
}
