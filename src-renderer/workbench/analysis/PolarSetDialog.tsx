import {
  Button,
  Group,
  Input,
  Modal,
  Progress,
  ScrollArea,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
} from '@mantine/core';
import { attempt, mapValues } from 'es-toolkit';
import { type JSX, useState } from 'react';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import { conditionsOf, subjectPhrase } from '../../../src-shared/campaign/subject.ts';
import { messageOf } from '../../../src-shared/errors.ts';
import { formatCount, formatReynolds } from '../../../src-shared/format.ts';
import { readNumberList, requireNumber } from '../../../src-shared/formats/number-list.ts';
import { savedFoil } from '../../../src-shared/formats/saved-names.ts';
import { COVERAGE_COLUMNS, type Coverage, describeCoverage } from '../../../src-shared/polar-set/coverage.ts';
import {
  checkedRequest,
  MAX_POLARS,
  type PolarSetWish,
  usualSet,
} from '../../../src-shared/polar-set/request.ts';
import { Hint } from '../../components/controls.tsx';
import { DataTable } from '../../components/DataTable.tsx';
import { Form } from '../../components/Form.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import { usePolarSet } from '../polars/use-polar-set.ts';

const readShare = (text: string): number => requireNumber(text, { min: 0, max: 1 });

const FIELDS = {
  re: { label: 'Reynolds numbers', read: (text: string) => readNumberList(text) },
  flap: {
    label: 'Flap angles (°, down is positive)',
    read: (text: string) => readNumberList(text, { unit: '°' }),
  },
  hinge: { label: 'Hinge (x/c)', read: (text: string) => (text.trim() ? readShare(text) : undefined) },
  ncrit: { label: 'Ncrit', read: (text: string) => requireNumber(text, {}) },
  mach: { label: 'Mach', read: readShare },
  tripTop: { label: 'Upper trip (x/c)', read: readShare },
  tripBottom: { label: 'Lower trip (x/c)', read: readShare },
};
type FieldName = keyof typeof FIELDS;
type Texts = Record<FieldName, string>;

function textsOf(set: ReturnType<typeof usualSet>): Texts {
  return {
    ...mapValues(FIELDS, (_, name) => String(set[name] ?? '')),
    re: set.re.map(formatReynolds).join(', '),
    flap: set.flap.join(', '),
  };
}

function Account({ coverage }: { coverage: Coverage[] }): JSX.Element {
  const short = coverage.filter(({ shortfalls }) => shortfalls.length > 0);
  return (
    <Stack gap={6} role="status">
      <Text size="sm">{describeCoverage(coverage)}</Text>
      {short.length > 0 && (
        <ScrollArea.Autosize mah={200} type="auto" viewportProps={{ tabIndex: 0 }}>
          <DataTable rows={short} columns={COVERAGE_COLUMNS} />
        </ScrollArea.Autosize>
      )}
      <Hint>
        Unpack the zip. In XFLR5 or flow5, open the .dat files first, then import the .txt files as XFOIL
        polars.
      </Hint>
    </Stack>
  );
}

export function PolarSetDialog({
  subject: opening,
  onClose,
}: {
  subject: Subject;
  onClose(): void;
}): JSX.Element {
  // A running campaign may find a new best while the set is being solved.
  const shown = useCampaign(({ shown }) => shown);
  const [{ subject, foil, usual }] = useState(() => ({
    subject: opening,
    foil: savedFoil(shown, opening),
    usual: usualSet(shown.problem, conditionsOf(shown, opening)),
  }));
  const [texts, setTexts] = useState(() => textsOf(usual));
  const set = usePolarSet(foil);
  const readings = mapValues(FIELDS, ({ read }, name) => attempt(() => read(texts[name])));
  const isRead = Object.values(readings).every(([fault]) => !fault);
  const [fault, request] = attempt(() =>
    isRead ? checkedRequest(mapValues(readings, ([, value]) => value) as PolarSetWish) : null,
  );
  const total = request ? request.re.length * request.flap.length : 0;

  const field = (name: FieldName, description?: string): JSX.Element => (
    <TextInput
      size="xs"
      autoComplete="off"
      label={FIELDS[name].label}
      description={description}
      readOnly={set.solving}
      error={readings[name][0] ? messageOf(readings[name][0]) : undefined}
      value={texts[name]}
      onChange={({ currentTarget: { value } }) => {
        setTexts({ ...texts, [name]: value });
        set.reset();
      }}
    />
  );
  return (
    <Modal
      opened
      onClose={onClose}
      closeOnClickOutside={false}
      size={680}
      title={`Set of polars of ${subjectPhrase(subject)}`}
    >
      <Form onSubmit={() => request && set.save(request)}>
        <Stack gap="sm">
          <Hint>For a wing in XFLR5 or flow5: a section for each flap angle, and its polar at each Re.</Hint>
          {field('re', 'A list, or a range such as 1e5:5e5:1e5. Cover the slowest tip and the fastest root.')}
          <SimpleGrid cols={2} spacing="sm">
            {field('flap')}
            {field('hinge')}
          </SimpleGrid>
          <SimpleGrid cols={4} spacing="sm">
            {field('ncrit')}
            {field('mach')}
            {field('tripTop')}
            {field('tripBottom')}
          </SimpleGrid>
          {Boolean(fault ?? set.error) && (
            <Input.Error role="alert">{messageOf(fault ?? set.error)}</Input.Error>
          )}
          {set.coverage && <Account coverage={set.coverage} />}
          <Group gap="xs" wrap="nowrap">
            {set.solving ? (
              <>
                <Progress flex={1} aria-label="Polars solved" value={(100 * set.done) / total} />
                <Hint>{`${set.done} of ${total}`}</Hint>
                <Button variant="default" autoFocus onClick={set.reset}>
                  Stop
                </Button>
              </>
            ) : (
              <Hint flex={1}>{request && `${formatCount(total, 'polar')}, of at most ${MAX_POLARS}`}</Hint>
            )}
            <Button type="submit" disabled={!request || set.solving}>
              Solve and save
            </Button>
          </Group>
        </Stack>
      </Form>
    </Modal>
  );
}
