import { Button, Paper, Stack, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconPlayerPlayFilled } from '@tabler/icons-react';
import { keepPreviousData, type UseMutationResult, useQuery } from '@tanstack/react-query';
import type { JSX } from 'react';
import { type Method, needsClaude } from '../../src-shared/campaign/method.ts';
import { formatCost, formatCount } from '../../src-shared/format.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { api, unwrap } from '../api.ts';
import { InlineButton } from '../components/controls.tsx';
import classes from './form.module.css';
import { Queries } from './Queries.tsx';

const ESTIMATE_DELAY_MILLISECONDS = 300;

interface Plan {
  problem: Problem;
  method: Method;
}

function Estimate({ problem, method }: Plan): JSX.Element {
  const [settledProblem] = useDebouncedValue(problem, ESTIMATE_DELAY_MILLISECONDS);
  const [settledMethod] = useDebouncedValue(method, ESTIMATE_DELAY_MILLISECONDS);
  const json = { problem: settledProblem, method: settledMethod };
  const { data } = useQuery({
    queryKey: ['estimate', json],
    queryFn: () => unwrap(api.estimate.$post({ json })),
    placeholderData: keepPreviousData,
  });
  const expected = data
    ? `About ${formatCount(data.calls, 'call')} to Claude, near ${formatCost(data.cost)}. `
    : '';
  return <>{`${expected}It pauses at ${formatCost(method.spendingCap)}.`}</>;
}

export function showFirstFault(): void {
  const first = document.querySelector<HTMLElement>('[aria-invalid="true"], [data-fault]');
  first?.focus({ preventScroll: true });
  first?.scrollIntoView({ block: 'center' });
}

interface StartPanelProps {
  /** Null while the form has a fault. */
  plan: Plan | null;
  faultCount: number;
  start: UseMutationResult<void, Error, void>;
}

export function StartPanel({ plan, faultCount, start }: StartPanelProps): JSX.Element {
  return (
    <Paper className={classes.start}>
      <Stack gap="xs">
        {plan && <Queries problem={plan.problem} />}
        <Text size="xs" c={plan ? 'dimmed' : 'failed'} role="status">
          {plan ? (
            <>
              {formatCount(plan.problem.budget.initial, 'starting design')}, then{' '}
              {formatCount(plan.problem.budget.iterations)} more under your review.{' '}
              {needsClaude(plan.method) ? <Estimate {...plan} /> : 'Claude is not used.'}
            </>
          ) : (
            <>
              {formatCount(faultCount, 'thing')} to mend before starting.{' '}
              <InlineButton onClick={showFirstFault}>Show me</InlineButton>
            </>
          )}
        </Text>
        <Button
          leftSection={<IconPlayerPlayFilled size={14} />}
          disabled={!plan}
          loading={start.isPending}
          onClick={() => start.mutate()}
        >
          Start campaign
        </Button>
      </Stack>
    </Paper>
  );
}
