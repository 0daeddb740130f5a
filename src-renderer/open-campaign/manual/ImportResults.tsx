import { Button, Modal, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { JSX } from 'react';
import { describeTaken, type Measurement } from '../../../src-shared/campaign/measurement.ts';
import { evaluationOf, subjectName } from '../../../src-shared/campaign/subject.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { isSolved } from '../../../src-shared/flow.ts';
import { formatCount, formatList } from '../../../src-shared/format.ts';
import { readCampaignResults } from '../../../src-shared/formats/results-csv.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { DialogButtons, Hint } from '../../components/controls.tsx';
import { readText } from '../../components/files.ts';
import { notifyDone } from '../../components/notify.tsx';
import { OpenFileButton } from '../../components/OpenFileButton.tsx';
import { useCampaign } from '../store.ts';
import { Doubts } from './Doubts.tsx';

const FAILURE = 'The results were not imported';
const MOST_NAMED = 8;

/** Reads a filled-in sheet or a table of earlier results, and asks before adding them, as a log forgets nothing. */
export function ImportResults(): JSX.Element {
  const id = useCampaign((campaign) => campaign.id);
  const state = useCampaign(({ live }) => live);
  const idle = useCampaign(({ running, cursor }) => running === null && cursor === null);
  const read = useMutation({
    meta: { failure: FAILURE },
    mutationFn: async (file: File) => {
      const results = readCampaignResults(await readText(file), state, file.name);
      if (results.length === 0) throw new UserError(`${file.name} has no row that is filled in.`);
      const { doubts } = await unwrap(campaignApi.doubts.$post({ param: { id }, json: { results } }));
      return { fileName: file.name, results, doubts };
    },
  });
  const table = read.data;
  const add = useMutation({
    meta: { failure: FAILURE },
    mutationFn: async (results: Measurement[]) => {
      const json = { results: results.map((result) => ({ ...result, vouched: true })) };
      notifyDone(describeTaken(await unwrap(campaignApi.results.$post({ param: { id }, json }))));
      read.reset();
    },
  });
  const failed = table?.results.filter(({ points }) => !points.every(isSolved)).length ?? 0;
  const entered = (table?.results ?? []).flatMap((result) =>
    'subject' in result && evaluationOf(state, result.subject) ? subjectName(result.subject) : [],
  );
  return (
    <>
      <OpenFileButton
        size="compact-xs"
        variant="subtle"
        accept=".csv,.tsv,.txt"
        disabled={!idle}
        loading={read.isPending}
        onFile={(file) => read.mutate(file)}
      >
        Import CSV…
      </OpenFileButton>
      {table && (
        <Modal opened onClose={read.reset} title="Import results">
          <Stack gap="xs">
            <Text size="sm" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
              {table.fileName} holds {formatCount(table.results.length, 'result')}
              {failed > 0 && `, ${formatCount(failed)} of them marked as failed`}.
            </Text>
            <Doubts texts={table.doubts} />
            <Hint>
              {entered.length > 0
                ? `Where it differs, it corrects ${entered.length > MOST_NAMED ? formatCount(entered.length, 'result') : formatList(entered)}, and the journal keeps the old values.`
                : 'A design that already has a result keeps it.'}{' '}
              Imported values can be corrected, but not removed.
            </Hint>
          </Stack>
          <DialogButtons mt="md" onCancel={read.reset}>
            <Button
              data-autofocus={table.doubts.length === 0 || undefined}
              loading={add.isPending}
              onClick={() => add.mutate(table.results)}
            >
              {table.doubts.length > 0 ? 'Import as written' : 'Import'}
            </Button>
          </DialogButtons>
        </Modal>
      )}
    </>
  );
}
