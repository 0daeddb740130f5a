import { Button, Group, Input, NativeSelect, Stack } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { IconDownload } from '@tabler/icons-react';
import { type JSX, useState } from 'react';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import { conditionsOf } from '../../../src-shared/campaign/subject.ts';
import { formatFixed } from '../../../src-shared/format.ts';
import {
  chordFault,
  DEFAULT_CHORD,
  exportSection,
  isDrawing,
  SECTION_FORMATS,
  type SectionFormat,
} from '../../../src-shared/formats/export-section.ts';
import { savedSection } from '../../../src-shared/formats/saved-names.ts';
import { pointTitle } from '../../../src-shared/problem/operating-points.ts';
import { Hint } from '../../components/controls.tsx';
import { download } from '../../components/files.ts';
import { NumberEntry } from '../../components/NumberEntry.tsx';
import { useCampaign } from '../store.ts';

const FORMAT_NAMES: Record<SectionFormat, string> = { dat: 'Selig .dat', csv: 'CSV', dxf: 'DXF', svg: 'SVG' };
const NEUTRAL = 'neutral';

interface SectionFilesProps {
  subject: Subject;
  /** The operating point at which the flap stands, or none for neutral, when the parent saves a polar to match. */
  flap?: [point: number | undefined, onChange: (point: number | undefined) => void];
}

/** Saves a design's outline, for a solver, a spreadsheet or a cutter. */
export function SectionFiles({ subject, flap }: SectionFilesProps): JSX.Element {
  const state = useCampaign(({ shown }) => shown);
  const [chord, setChord] = useLocalStorage<number | null>({
    key: 'foilwright.chord',
    defaultValue: DEFAULT_CHORD,
    getInitialValueInEffect: false,
  });
  const ownFlap = useState<number>();
  const [point, setPoint] = flap ?? ownFlap;
  const fault = chordFault(chord ?? undefined);
  function save(format: SectionFormat): void {
    const named = savedSection(state, subject, point);
    const file = exportSection(named, format, isDrawing(format) ? Number(chord) : undefined);
    download(file.fileName, file.text);
  }
  const flapSettings = conditionsOf(state, subject).map((condition, each) => ({
    value: String(each),
    label: `Flap as at ${pointTitle(state.problem, each)}, ${formatFixed(condition.flap?.angle ?? 0, 1)}°`,
  }));
  return (
    <Stack gap={6}>
      {state.problem.shape.flap && (
        <NativeSelect
          size="xs"
          aria-label="Flap"
          data={[{ value: NEUTRAL, label: 'Flap neutral' }, ...flapSettings]}
          value={point ?? NEUTRAL}
          onChange={({ currentTarget: { value } }) => setPoint(value === NEUTRAL ? undefined : Number(value))}
        />
      )}
      <Button.Group>
        {SECTION_FORMATS.map((format) => (
          <Button
            key={format}
            size="xs"
            px={6}
            flex="auto"
            variant="default"
            leftSection={<IconDownload size={13} />}
            disabled={isDrawing(format) && fault !== null}
            onClick={() => save(format)}
          >
            {FORMAT_NAMES[format]}
          </Button>
        ))}
      </Button.Group>
      <Group gap="xs" wrap="nowrap">
        <Hint flex="none" aria-hidden>
          Chord of DXF and SVG
        </Hint>
        <NumberEntry
          size="xs"
          w={92}
          flex="none"
          aria-label="Chord of DXF and SVG"
          unit="mm"
          error={fault !== null}
          value={chord ?? undefined}
          onChange={(typed) => setChord(typed ?? null)}
        />
      </Group>
      {fault && <Input.Error role="alert">{fault}</Input.Error>}
    </Stack>
  );
}
