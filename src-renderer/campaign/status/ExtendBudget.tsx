import type { ButtonProps } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { JSX } from 'react';
import { plannedDesigns } from '../../../src-shared/campaign/progress.ts';
import { formatCount } from '../../../src-shared/format.ts';
import { MAX_DESIGNS } from '../../../src-shared/problem/schema.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { useParam } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { CountButton } from '../review/CountButton.tsx';

export function ExtendBudget(button: ButtonProps): JSX.Element {
  const param = useParam();
  const planned = useCampaign(({ live }) => plannedDesigns(live));
  const extend = useMutation({
    meta: { failure: 'The budget was not extended' },
    mutationFn: (designs: number) => unwrap(campaignApi.extend.$post({ param, json: { designs } })),
  });
  return (
    <CountButton
      {...button}
      loading={extend.isPending}
      question="Designs to add"
      hint={`The budget is ${formatCount(planned, 'design')} now.`}
      initial={10}
      max={MAX_DESIGNS - planned}
      confirm="Extend"
      onConfirm={extend.mutate}
    >
      Extend the budget…
    </CountButton>
  );
}
