import { Button, Group, Stack, Text } from '@mantine/core';
import type { JSX } from 'react';
import { formatCount } from '../../src-shared/format.ts';
import { EVALUATORS, evaluatorName } from '../../src-shared/problem/evaluators.ts';
import { SettingsLink } from '../components/controls.tsx';
import { OpenFileButton } from '../components/OpenFileButton.tsx';
import { Panel } from '../components/Panel.tsx';
import { CommandFields } from './CommandFields.tsx';
import type { Draft } from './draft.ts';
import { type Field, narrowed } from './field.ts';
import classes from './form.module.css';
import { Choice, GroupFaults } from './inputs.tsx';

interface ResultsPanelProps {
  draft: Field<Draft>;
  /** How many earlier results were read; null while they cannot be. */
  earlierCount: number | null;
  xfoilMissing: boolean;
  onResultsFile: (file: File) => void;
}

function Carried({ children, onRemove }: { children: string; onRemove: () => void }): JSX.Element {
  return (
    <Group gap="xs" wrap="nowrap">
      <Text size="xs" className={classes.fault}>
        {children}
      </Text>
      <Button size="compact-xs" variant="default" flex="none" onClick={onRemove}>
        Leave out
      </Button>
    </Group>
  );
}

export function ResultsPanel({
  draft,
  earlierCount,
  xfoilMissing,
  onResultsFile,
}: ResultsPanelProps): JSX.Element {
  const evaluator = draft.at('problem').at('evaluator');
  const { earlier, source } = draft.value;
  const kind = evaluatorName(draft.value.problem);
  return (
    <Panel
      title="Results"
      actions={
        <OpenFileButton size="compact-sm" variant="subtle" accept=".csv,.tsv,.txt" onFile={onResultsFile}>
          Import earlier results…
        </OpenFileButton>
      }
    >
      <Stack gap="sm">
        <Choice
          label="Evaluator"
          choices={EVALUATORS}
          value={kind}
          onChange={(to) =>
            evaluator.switchTo({
              from: kind,
              to,
              fresh: to === 'command' ? { command: [''], timeoutSeconds: 3600, parallel: 1 } : to,
            })
          }
          w={440}
        />
        {kind === 'xfoil' && xfoilMissing && (
          <Text size="xs" c="region">
            XFOIL is not working here, so only the paper's benchmark can run, looked up.{' '}
            <SettingsLink>Set up XFOIL</SettingsLink>
          </Text>
        )}
        {typeof evaluator.value === 'object' && (
          <CommandFields spec={narrowed(evaluator, evaluator.value)} allowed={draft.at('allowedCommand')} />
        )}
        <GroupFaults path={evaluator.path} />
        {source && (
          <Carried onRemove={() => draft.at('source').set(undefined)}>
            {`Results of “${source.name}” are kept wherever they still apply.`}
          </Carried>
        )}
        {earlier && (
          <Carried onRemove={() => draft.at('earlier').set(undefined)}>
            {earlierCount === null
              ? earlier.fileName
              : `${formatCount(earlierCount, 'earlier result')} from ${earlier.fileName}`}
          </Carried>
        )}
        <GroupFaults path="earlier" />
      </Stack>
    </Panel>
  );
}
