import { Button, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { IconDownload } from '@tabler/icons-react';
import { type JSX, useState } from 'react';
import type { Subject } from '../../src-shared/campaign/events.ts';
import { conditionsOf, sectionOf } from '../../src-shared/campaign/subject.ts';
import { formatFixed } from '../../src-shared/format.ts';
import {
  DEFAULT_CHORD,
  exportSection,
  SECTION_FORMATS,
  type SectionFormat,
} from '../../src-shared/formats/export-section.ts';
import { useCampaign } from '../campaign/store/store.ts';
import { download } from '../components/files.ts';
import { NumberEntry } from '../components/NumberEntry.tsx';
import { useAction } from '../components/use-action.ts';
import { pointTitle } from './subjects.ts';

const FORMAT_NAMES: Record<SectionFormat, string> = { dat: 'Selig .dat', csv: 'CSV', dxf: 'DXF', svg: 'SVG' };
const NEUTRAL = 'neutral';

/** Saves a design's outline, for a solver, a spreadsheet or a cutter. */
export function SectionFiles({ subject }: { subject: Subject }): JSX.Element {
  const state = useCampaign(({ shown }) => shown);
  const [chord, setChord] = useLocalStorage<number | null>({
    key: 'foilwright.chord',
    defaultValue: DEFAULT_CHORD,
    getInitialValueInEffect: false,
  });
  const [flap, setFlap] = useState(NEUTRAL);
  const save = useAction('The section was not saved', (format: SectionFormat) => {
    const point = flap === NEUTRAL ? undefined : Number(flap);
    const { name, section } = sectionOf(state, subject, point);
    const title = point === undefined ? name : `${name} ${pointTitle(state.problem, point)}`;
    const drawn = format === 'dxf' || format === 'svg';
    const file = exportSection({ name: title, section }, format, drawn ? chord || 0 : undefined);
    download(file.fileName, file.text);
  });
  const flapSettings = conditionsOf(state, subject).map((condition, point) => ({
    value: String(point),
    label: `As at ${pointTitle(state.problem, point)}, ${formatFixed(condition.flap?.angle ?? 0, 1)}°`,
  }));
  return (
    <Stack gap={6}>
      <Button.Group>
        {SECTION_FORMATS.map((format) => (
          <Button
            key={format}
            size="xs"
            px={6}
            flex="auto"
            variant="default"
            leftSection={<IconDownload size={13} />}
            onClick={() => save.run(format)}
          >
            {FORMAT_NAMES[format]}
          </Button>
        ))}
      </Button.Group>
      <Group gap="xs" wrap="nowrap">
        <Text size="xs" c="dimmed" flex="none" aria-hidden>
          Chord of DXF and SVG
        </Text>
        <NumberEntry
          size="xs"
          w={92}
          flex="none"
          aria-label="Chord of DXF and SVG"
          unit="mm"
          value={chord ?? undefined}
          onChange={(typed) => setChord(typed ?? null)}
        />
        {state.problem.shape.flap && (
          <NativeSelect
            size="xs"
            flex={1}
            aria-label="Flap"
            data={[{ value: NEUTRAL, label: 'Flap neutral' }, ...flapSettings]}
            value={flap}
            onChange={({ currentTarget }) => setFlap(currentTarget.value)}
          />
        )}
      </Group>
    </Stack>
  );
}
