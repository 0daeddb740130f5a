import { Button, Group, Modal, Text } from '@mantine/core';
import { type JSX, useState } from 'react';
import { isSolved } from '../../../src-shared/flow.ts';
import { formatCount } from '../../../src-shared/format.ts';
import { type EarlierResult, readResultsCsv } from '../../../src-shared/formats/results-csv.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { useCampaign } from '../../campaign/store/store.ts';
import { readText } from '../../components/files.ts';
import { notifyDone } from '../../components/notify.tsx';
import { OpenFileButton } from '../../components/OpenFileButton.tsx';
import { useAction } from '../../components/use-action.ts';
import classes from '../workbench.module.css';

const FAILURE = 'The results were not imported';

/** Reads a table of earlier results, and asks before adding them, as a log forgets nothing. */
export function ImportResults(): JSX.Element {
  const id = useCampaign((campaign) => campaign.id);
  const problem = useCampaign(({ live }) => live.problem);
  const idle = useCampaign(({ running, cursor }) => running === null && cursor === null);
  const [table, setTable] = useState<{ fileName: string; results: EarlierResult[] } | null>(null);
  const read = useAction(FAILURE, async (file: File) =>
    setTable({ fileName: file.name, results: readResultsCsv(await readText(file), problem, file.name) }),
  );
  const add = useAction(FAILURE, async (results: EarlierResult[]) => {
    const { taken = 0 } = await unwrap(campaignApi.results.$post({ param: { id }, json: { results } }));
    const known =
      taken < results.length ? ` Left out ${formatCount(results.length - taken)} that had one.` : '';
    notifyDone(`Imported ${formatCount(taken, 'result')}.${known}`);
    setTable(null);
  });
  const failed = table?.results.filter(({ points }) => !points.every(isSolved)).length ?? 0;
  return (
    <>
      <OpenFileButton
        size="compact-xs"
        variant="subtle"
        accept=".csv,.tsv,.txt"
        disabled={!idle}
        loading={read.busy}
        onFile={read.run}
      >
        Import CSV…
      </OpenFileButton>
      {table && (
        <Modal opened onClose={() => setTable(null)} title="Import earlier results">
          <p className={classes.prose}>
            {table.fileName} holds {formatCount(table.results.length, 'design')}
            {failed > 0 && `, ${formatCount(failed)} of them marked as failed`}.
          </p>
          <Text size="xs" c="dimmed" mt="xs">
            A design that already has a result keeps it. Imported values can be corrected, but not removed.
          </Text>
          <Group justify="end" gap="xs" mt="md">
            <Button variant="default" onClick={() => setTable(null)}>
              Cancel
            </Button>
            <Button data-autofocus loading={add.busy} onClick={() => add.run(table.results)}>
              Import
            </Button>
          </Group>
        </Modal>
      )}
    </>
  );
}
