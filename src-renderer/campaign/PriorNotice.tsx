import { Alert } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { JSX } from 'react';
import { api, unwrap } from '../api.ts';
import { useCampaign } from '../open-campaign/store.ts';

/** Results and shortlists are logged, but whatever is predicted on demand comes from the prior of today. */
export function PriorNotice(): JSX.Element | null {
  const then = useCampaign(({ shown }) => shown.priorVersions.at(-1));
  const { data: now } = useQuery({ queryKey: ['prior'], queryFn: () => unwrap(api.prior.$get()) });
  if (!now || then === undefined || then === now.version) return null;
  return (
    <Alert color="predicted" radius={0} py={6} flex="none">
      This step was made with another version of the prior. Its results and shortlists are as logged; the
      landscape and other predictions are drawn with today's.
    </Alert>
  );
}
