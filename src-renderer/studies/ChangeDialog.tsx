import { Button, Modal, MultiSelect, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { compact, round, uniq } from 'es-toolkit';
import { type JSX, useState } from 'react';
import type { StudyStatus } from '../../src-main/api/studies.ts';
import { mainModel } from '../../src-shared/study/study.ts';
import { api, unwrap } from '../api.ts';
import { AdvisorForm } from '../components/AdvisorForm.tsx';

const AS_THEY_ARE = 'As each method has it';

/** The methods with runs left that have an advisor or a model to change. */
function changeable({ arms }: StudyStatus): StudyStatus['arms'] {
  return arms.filter(({ advisor, startModel, finished, runs }) => (advisor || startModel) && finished < runs);
}

function shared<Value>(values: (Value | undefined)[]): Value | undefined {
  const kinds = uniq(compact(values));
  return kinds.length === 1 ? kinds[0] : undefined;
}

function Editor({ study, onClose }: { study: StudyStatus; onClose: () => void }): JSX.Element {
  const offered = changeable(study);
  const [picked, setPicked] = useState<string[]>([]);
  const arms = offered.filter(({ name }) => picked.length === 0 || picked.includes(name));
  const started = arms.filter(({ startModel }) => startModel);
  const startsDiffer = started.some((arm) => arm.startModel !== mainModel(arm));
  const everyone = offered.length === 1 ? offered[0].name : 'Every method that has runs left';
  const isRunning = study.running === 'here';
  return (
    <Stack gap="sm">
      {study.arms.length > 1 && (
        <MultiSelect
          label="For"
          placeholder={picked.length > 0 ? undefined : everyone}
          data={offered.map(({ name }) => name)}
          value={picked}
          onChange={setPicked}
        />
      )}
      <AdvisorForm
        current={{
          advisor: shared(arms.map(({ advisor }) => advisor)),
          model: shared(arms.map(mainModel)),
          startModel: startsDiffer ? shared(started.map(({ startModel }) => startModel)) : undefined,
          spendingCap: round(study.spendingCap, 2),
        }}
        hasAdvisor={arms.some(({ advisor }) => advisor)}
        hasModelStarts={started.length > 0}
        placeholders={{
          model: arms.some(mainModel) ? AS_THEY_ARE : undefined,
          startModel: startsDiffer ? AS_THEY_ARE : undefined,
        }}
        cap={{
          description: 'For the whole study, counted from now on.',
          spent: 0,
        }}
        note={`Finished runs are kept, and the report says what ran them.${isRunning ? ' A new advisor or model ends the calls under way.' : ''}`}
        onSave={async (edit) => {
          const json = { ...edit, methods: arms.map(({ name }) => name) };
          await unwrap(api.studies[':id'].method.$post({ param: { id: study.id }, json }));
        }}
        onClose={onClose}
      />
    </Stack>
  );
}

export function ChangeButton({ study }: { study: StudyStatus }): JSX.Element | null {
  const [opened, { open, close }] = useDisclosure();
  if (changeable(study).length === 0 || study.running === 'elsewhere') return null;
  return (
    <>
      <Button variant="default" onClick={open}>
        Advisor, model and cap…
      </Button>
      <Modal opened={opened} onClose={close} title="Advisor, model and cap">
        <Editor study={study} onClose={close} />
      </Modal>
    </>
  );
}
