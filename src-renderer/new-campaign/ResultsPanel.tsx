import { Anchor, Button, Group, Stack, Text } from '@mantine/core';
import type { JSX } from 'react';
import { Link } from 'wouter';
import { formatCount } from '../../src-shared/format.ts';
import { OpenFileButton } from '../components/OpenFileButton.tsx';
import { Panel } from '../components/Panel.tsx';
import { CommandFields } from './CommandFields.tsx';
import type { Draft } from './draft.ts';
import { type Field, narrowed } from './field.ts';
import classes from './form.module.css';
import { Choice, GroupFaults } from './inputs.tsx';

const EVALUATORS = {
  xfoil: { label: 'XFOIL', hint: 'Solved on this computer. A new best is confirmed by a second solve.' },
  pool: { label: 'Looked up', hint: "Bundled XFOIL results, for the paper's benchmark or a part of it." },
  manual: {
    label: 'Entered by hand',
    hint: 'Foilwright offers each design, and waits for your tunnel or CFD result.',
  },
  command: { label: 'My own program', hint: 'It gets each design and its coordinates, and answers in JSON.' },
};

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
  const kind = typeof evaluator.value === 'object' ? 'command' : evaluator.value;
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
            <Anchor component={Link} href="/settings" inherit underline="always">
              Set up XFOIL
            </Anchor>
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
