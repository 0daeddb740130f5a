import { Modal } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconPencil } from '@tabler/icons-react';
import type { JSX } from 'react';
import { observationAt } from '../../../src-shared/campaign/designs.ts';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import { evaluationOf, subjectName, subjectPhrase } from '../../../src-shared/campaign/subject.ts';
import { sourceOf } from '../../../src-shared/problem/evaluators.ts';
import { Hint, QuietButton } from '../../components/controls.tsx';
import { useCampaign } from '../store.ts';
import { ResultForm } from './ResultForm.tsx';

/** Shown only for a result that was entered or imported, and not in replay. */
export function CorrectResult({ subject }: { subject: Subject }): JSX.Element | null {
  const evaluation = useCampaign(({ live, cursor }) =>
    cursor === null ? evaluationOf(live, subject) : null,
  );
  const lacks = useCampaign(({ live }) => subject !== 'baseline' && observationAt(live, subject)?.lacks);
  const verb = lacks ? 'Complete' : 'Correct';
  const [opened, dialog] = useDisclosure();
  if (!evaluation || !sourceOf(evaluation).byHand) return null;
  return (
    <>
      <QuietButton leftSection={<IconPencil size={13} />} onClick={dialog.open}>
        {verb} {subject === 'baseline' ? 'the baseline' : subjectName(subject)}…
      </QuietButton>
      <Modal opened={opened} onClose={dialog.close} title={`${verb} the result of ${subjectPhrase(subject)}`}>
        <Hint mb="sm">
          {lacks ? 'Add what the new brief reads.' : 'The journal keeps the old values.'} A review that is
          open is worked out again.
        </Hint>
        <ResultForm key={subject} subject={subject} onSaved={dialog.close} />
      </Modal>
    </>
  );
}
