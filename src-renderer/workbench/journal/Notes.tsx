import { Checkbox } from '@mantine/core';
import { type JSX, useState } from 'react';
import { campaignApi, unwrap } from '../../api.ts';
import { Panel } from '../../components/Panel.tsx';
import { useParam } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { useSubject } from '../../open-campaign/subjects.ts';
import { SubjectPicker } from '../SubjectPicker.tsx';
import shared from '../workbench.module.css';
import { Composer } from './Composer.tsx';
import { Byline, Entries, SubjectLink } from './Entries.tsx';

export function Notes(): JSX.Element {
  const param = useParam();
  const notes = useCampaign(({ shown }) => shown.notes);
  const select = useCampaign((campaign) => campaign.select);
  const subject = useSubject();
  const [onDesign, setOnDesign] = useState(false);
  const design = onDesign && typeof subject === 'number' ? subject : null;
  function attach(attached: boolean): void {
    setOnDesign(attached);
    // Held, so that a new best cannot take the note while it is being written.
    if (attached) select(subject);
  }
  const target = (
    <>
      <Checkbox
        size="xs"
        flex="none"
        mr="auto"
        label="On a design"
        checked={onDesign}
        onChange={({ currentTarget }) => attach(currentTarget.checked)}
      />
      {onDesign && (
        <SubjectPicker label="Design of the note" bare withoutBaseline value={design} onChange={select} />
      )}
    </>
  );
  return (
    <Panel title="Notes" flush>
      <Composer
        label="Note"
        placeholder="What you saw, or why you decided so"
        verb="Add note"
        meta={{ failure: 'The note was not saved' }}
        obstacle={onDesign && design === null ? 'Pick the design first.' : undefined}
        extra={() => target}
        onSend={(text) => unwrap(campaignApi.notes.$post({ param, json: { text, design } }))}
      >
        <Entries items={notes} empty="No notes yet. They stay with the campaign, and travel with its export.">
          {(note) => (
            <>
              <Byline at={note.at}>
                {note.design === null ? <b>Campaign</b> : <SubjectLink subject={note.design} />}
              </Byline>
              <p className={shared.prose}>{note.text}</p>
            </>
          )}
        </Entries>
      </Composer>
    </Panel>
  );
}
