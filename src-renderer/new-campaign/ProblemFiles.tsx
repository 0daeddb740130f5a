import { Button, Code, Modal, Text } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { type JSX, useState } from 'react';
import { safeFileName } from '../../src-shared/formats/file-name.ts';
import { problemToYaml } from '../../src-shared/problem/parse.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { DialogButtons } from '../components/controls.tsx';
import { FileDrop } from '../components/FileDrop.tsx';
import { download } from '../components/files.ts';
import { OpenFileButton } from '../components/OpenFileButton.tsx';
import { BLANK_DRAFT } from './draft.ts';
import { BaselineNeeded, openDropped, openProblem, replaceDraft } from './open-files.ts';

/** Opening, dropping and saving a problem. One that has a fault (null) cannot be saved. */
export function ProblemFiles({ problem }: { problem: Problem | null }): JSX.Element {
  const [needed, setNeeded] = useState<BaselineNeeded | null>(null);
  const { mutate: open } = useMutation({
    meta: { failure: 'The file was not opened' },
    mutationFn: async (opening: Promise<void>) => {
      try {
        await opening;
        setNeeded(null);
      } catch (error) {
        if (!(error instanceof BaselineNeeded)) throw error;
        setNeeded(error);
      }
    },
  });
  return (
    <>
      <Button variant="subtle" color="neutral" onClick={() => replaceDraft(BLANK_DRAFT, 'Cleared the form.')}>
        Clear
      </Button>
      <OpenFileButton accept=".yaml,.yml,.json,.xo2,.inp" onFile={(file) => open(openProblem(file))}>
        Open problem…
      </OpenFileButton>
      <Button
        variant="default"
        leftSection={<IconDownload size={16} />}
        disabled={!problem}
        onClick={() => problem && download(safeFileName(problem.name, 'yaml'), problemToYaml(problem))}
      >
        Save problem
      </Button>
      <FileDrop
        hint="Drop coordinates, a problem file, an Xoptfoil2 job or earlier results"
        onFiles={(files) => open(needed ? openProblem(needed.problemFile, files) : openDropped(files))}
      />
      {needed && (
        <Modal opened onClose={() => setNeeded(null)} title="Where is the baseline?">
          <Text size="sm">
            {needed.problemFile.name} starts from the coordinates in <Code>{needed.path}</Code>. Open or drop
            that file to go on.
          </Text>
          <DialogButtons mt="md" onCancel={() => setNeeded(null)}>
            <OpenFileButton
              variant="filled"
              data-autofocus
              onFile={(file) => open(openProblem(needed.problemFile, [file]))}
            >
              Open the baseline…
            </OpenFileButton>
          </DialogButtons>
        </Modal>
      )}
    </>
  );
}
