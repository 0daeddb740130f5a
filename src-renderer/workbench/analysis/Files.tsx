import { Button, Divider, Group, Popover, Stack, Text } from '@mantine/core';
import { IconChevronDown, IconDownload } from '@tabler/icons-react';
import { type JSX, useRef, useState } from 'react';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import { conditionsOf, subjectPhrase } from '../../../src-shared/campaign/subject.ts';
import { formatCount } from '../../../src-shared/format.ts';
import { safeFileName } from '../../../src-shared/formats/file-name.ts';
import { campaignHistoryCsv } from '../../../src-shared/formats/history-csv.ts';
import { polarFile } from '../../../src-shared/formats/polar-file.ts';
import { polarFileName, savedSection } from '../../../src-shared/formats/saved-names.ts';
import { describeFlow } from '../../../src-shared/problem/describe-point.ts';
import { Hint } from '../../components/controls.tsx';
import { download } from '../../components/files.ts';
import { SectionFiles } from '../../open-campaign/panels/SectionFiles.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import type { Polars } from '../polars/use-polars.ts';
import { PolarSetDialog } from './PolarSetDialog.tsx';

interface FileRowProps {
  title: string;
  detail: string;
  label: string;
  /** Absent while there is nothing to save. */
  onSave?: () => void;
}

function FileRow({ title, detail, label, onSave }: FileRowProps): JSX.Element {
  return (
    <Group justify="space-between" wrap="nowrap">
      <div>
        <Text size="xs" fw={600}>
          {title}
        </Text>
        <Hint>{detail}</Hint>
      </div>
      <Button
        size="xs"
        variant="default"
        flex="none"
        leftSection={<IconDownload size={13} />}
        disabled={!onSave}
        onClick={onSave}
      >
        {label}
      </Button>
    </Group>
  );
}

interface FilesProps {
  subject: Subject;
  point: number;
  onPoint: (point: number) => void;
  /** The design's own come first. */
  polars: Polars;
}

/** Everything that leaves as a file. The outline and the polar on offer are always of one shape. */
export function Files({ subject, point, onPoint, polars }: FilesProps): JSX.Element {
  const state = useCampaign(({ shown }) => shown);
  const { name, observations } = state;
  const polar = polars.found[0]?.[point];
  const foil = savedSection(state, subject, point).name;
  const [neutral, setNeutral] = useState(false);
  function setFlap(next: number | undefined): void {
    setNeutral(next === undefined);
    if (next !== undefined) onPoint(next);
  }
  const obstacle = [
    neutral &&
      foil !== savedSection(state, subject).name &&
      'It has the flap set. Choose that setting above.',
    !polar && 'Solve the polars first.',
  ].find(Boolean);
  const saveHistory = (): void => download(safeFileName(name, 'csv', 'history'), campaignHistoryCsv(state));
  const [opened, setOpened] = useState(false);
  const [choosingSet, setChoosingSet] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  function closeSet(): void {
    setChoosingSet(false);
    button.current?.focus();
  }
  return (
    <>
      {choosingSet && <PolarSetDialog subject={subject} onClose={closeSet} />}
      <Popover
        opened={opened}
        onChange={setOpened}
        width={380}
        position="bottom-end"
        shadow="md"
        trapFocus
        returnFocus
      >
        <Popover.Target>
          <Button
            size="xs"
            variant="default"
            ml="auto"
            ref={button}
            onClick={() => setOpened(!opened)}
            flex="none"
            rightSection={<IconChevronDown size={14} />}
          >
            Save files
          </Button>
        </Popover.Target>
        <Popover.Dropdown p="sm">
          <Stack gap="xs">
            <Text size="xs" fw={600}>
              Outline of {subjectPhrase(subject)}
            </Text>
            <SectionFiles subject={subject} flap={[neutral ? undefined : point, setFlap]} />
            <Divider />
            <FileRow
              title="Polar, for XFLR5"
              detail={obstacle || describeFlow(conditionsOf(state, subject)[point])}
              label="XFOIL polar"
              onSave={
                polar && !obstacle
                  ? () => download(polarFileName(state, subject, point), polarFile(foil, polar))
                  : undefined
              }
            />
            <FileRow
              title="Set of polars, for a wing"
              detail="Over Re and flap angles, in one zip"
              label="Polar set…"
              onSave={() => {
                setOpened(false);
                setChoosingSet(true);
              }}
            />
            <Divider />
            <FileRow
              title="Every result"
              detail={`${formatCount(observations.length, 'design')}, a row each`}
              label="History CSV"
              onSave={observations.length > 0 ? saveHistory : undefined}
            />
          </Stack>
        </Popover.Dropdown>
      </Popover>
    </>
  );
}
