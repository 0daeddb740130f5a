import { Button, Group, Title } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type JSX, memo } from 'react';
import { Link } from 'wouter';
import type { Section } from '../../src-shared/airfoil/section.ts';
import { formatCost } from '../../src-shared/format.ts';
import { familyOf } from '../../src-shared/problem/families.ts';
import { baselineSection } from '../../src-shared/problem/family.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { api, unwrap } from '../api.ts';
import { navigate } from '../app/location.ts';
import { Hint } from '../components/controls.tsx';
import lists from '../components/lists.module.css';
import { Panel } from '../components/Panel.tsx';
import { SectionThumbnail } from '../components/SectionThumbnail.tsx';
import { QueryStatus } from '../components/States.tsx';
import { examplesQuery, setupQuery } from '../queries.ts';
import { exampleMethod } from './example-method.ts';

/** A baseline is drawn as it is, as fitting it would hold up the first screen. */
function outlineOf(problem: Problem): Section {
  const { shape } = problem;
  if (shape.baseline) return baselineSection(shape.baseline).section;
  const family = familyOf(problem);
  return family.section(family.home);
}

function Example({ id, problem }: { id: string; problem: Problem }): JSX.Element {
  const { name, description } = problem;
  const start = useMutation({
    meta: { failure: `${name} did not start` },
    mutationFn: () => unwrap(api.campaigns.$post({ json: { problem, method: exampleMethod(id) } })),
    onSuccess: ({ campaign }) => navigate(`/campaigns/${campaign}`),
  });
  return (
    <article className={lists.entry}>
      <Group gap={6} wrap="nowrap">
        <SectionThumbnail section={outlineOf(problem)} width={48} color="var(--fw-latest)" />
        <Title order={3}>{name}</Title>
        <Button
          size="compact-xs"
          flex="none"
          variant="subtle"
          ml="auto"
          component={Link}
          href={`/new?example=${id}`}
          aria-label={`Edit ${name} first`}
        >
          Edit
        </Button>
        <Button
          size="compact-xs"
          flex="none"
          variant="light"
          loading={start.isPending}
          onClick={() => start.mutate()}
          aria-label={`Start ${name}`}
        >
          Start
        </Button>
      </Group>
      <Hint mt={4}>{description}</Hint>
    </article>
  );
}

export const Examples = memo(function Examples(): JSX.Element {
  const examples = useQuery(examplesQuery);
  const setup = useQuery(setupQuery).data;
  const spending = setup?.keySource && `With Claude, up to ${formatCost(setup.settings.spendingCap)} each`;
  return (
    <Panel title="Templates" note={spending} flush>
      <QueryStatus query={examples} title="The examples did not load" />
      {examples.data?.map(({ id, problem }) => (
        <Example key={id} id={id} problem={problem} />
      ))}
    </Panel>
  );
});
