import { Button, Checkbox, Code, Group, Modal, Stack, Text } from '@mantine/core';
import { type UseMutationResult, useQuery } from '@tanstack/react-query';
import { type JSX, useState } from 'react';
import type { StartRequest, StudyStatus } from '../../src-main/api/studies.ts';
import { formatCost, formatCount } from '../../src-shared/format.ts';
import { SettingsLink } from '../components/controls.tsx';
import { NumberEntry } from '../components/NumberEntry.tsx';
import { setupQuery } from '../queries.ts';

interface StartDialogProps {
  study: StudyStatus;
  start: UseMutationResult<unknown, Error, StartRequest>;
  onClose: () => void;
}

/** Asks before money is spent or a program is run. */
export function StartDialog({ study, start, onClose }: StartDialogProps): JSX.Element {
  const { calls, cost, command, arms } = study;
  const { data: setup } = useQuery(setupQuery);
  const [cap, setCap] = useState<number | undefined>(study.spendingCap);
  const [allowCommand, setAllowCommand] = useState(false);
  const lacksKey = setup?.keySource === null;
  const hasFreeWork = arms.some(({ models, finished, runs }) => models.length === 0 && finished < runs);
  const isCapValid = cap !== undefined && cap > 0;
  const isBarred = start.isPending || (command !== null && !allowCommand);
  return (
    <Modal opened onClose={onClose} title="Run this study?" size={500}>
      <Stack gap="sm">
        {calls > 0 && (
          <Text size="sm">
            What is left takes about <strong>{formatCount(calls, 'call')}</strong> to Claude and{' '}
            <strong>{formatCost(cost)}</strong> at list prices.
          </Text>
        )}
        {calls > 0 && lacksKey && (
          <Text size="sm">
            There is no API key, and the built-in advisor never stands in for Claude.{' '}
            <SettingsLink>Enter a key in Settings</SettingsLink>.
          </Text>
        )}
        {calls > 0 && !lacksKey && (
          <NumberEntry
            label="Spend at most"
            unit="US$"
            description="No call begins that could pass this sum. The study then pauses, and can go on later."
            value={cap}
            onChange={setCap}
            error={!isCapValid && 'Give a sum above 0.'}
          />
        )}
        {command && (
          <>
            <Text size="sm">The problem runs this program for each design:</Text>
            <Code block style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
              {JSON.stringify(command)}
            </Code>
            <Checkbox
              label="I trust this program"
              checked={allowCommand}
              onChange={({ target }) => setAllowCommand(target.checked)}
            />
          </>
        )}
        <Group justify="end" gap="xs" mt="xs">
          {calls > 0 && hasFreeWork && (
            <Button
              variant="default"
              disabled={isBarred}
              onClick={() => start.mutate({ withoutClaude: true, allowCommand })}
            >
              Run only the free methods
            </Button>
          )}
          <Button
            disabled={isBarred || (calls > 0 && (!setup || lacksKey || !isCapValid))}
            onClick={() =>
              start.mutate({ withoutClaude: false, allowCommand, spendingCap: calls > 0 ? cap : undefined })
            }
          >
            {calls > 0 && isCapValid && !lacksKey ? `Spend up to ${formatCost(cap)}` : 'Run all'}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
