import { useQuery } from '@tanstack/react-query';
import type { JSX } from 'react';
import { parseInput } from '../../src-shared/formats/issues.ts';
import { openedProblemSchema } from '../../src-shared/problem/open.ts';
import { MAX_NAME_LENGTH } from '../../src-shared/problem/schema.ts';
import { api, campaignApi, unwrap } from '../api.ts';
import { navigate, useHashSearch } from '../app/location.ts';
import { LinkButton } from '../components/controls.tsx';
import { QueryStatus } from '../components/States.tsx';
import { exampleMethod } from '../home/example-method.ts';
import { setupQuery } from '../queries.ts';
import { CampaignForm } from './CampaignForm.tsx';
import { BLANK_DRAFT, type Draft } from './draft.ts';
import { replaceDraft } from './open-files.ts';

async function draftFrom(query: URLSearchParams): Promise<Draft> {
  // The desktop shell has read a file that the system gave it.
  const opened = query.get('opened');
  if (opened !== null)
    return { ...parseInput(openedProblemSchema, JSON.parse(opened)), method: BLANK_DRAFT.method };
  const campaign = query.get('from');
  if (campaign !== null) {
    const { name, problem, method } = await unwrap(campaignApi.setup.$get({ param: { id: campaign } }));
    return {
      problem: { ...problem, name: `${name}, revised`.slice(0, MAX_NAME_LENGTH) },
      method,
      source: { campaign, name },
    };
  }
  const examples = await unwrap(api.examples.$get());
  const example = examples.find(({ id }) => id === query.get('example'));
  if (!example)
    throw new Error(`There is no such example. The examples are ${examples.map(({ id }) => id).join(', ')}.`);
  return { problem: example.problem, method: { ...BLANK_DRAFT.method, ...exampleMethod(example.id) } };
}

/** Fills the form and then drops the query, so that a reload keeps what is typed afterwards. */
function Prefill({ search }: { search: string }): JSX.Element {
  const filling = useQuery({
    queryKey: ['prefill', search],
    async queryFn({ signal }) {
      const draft = await draftFrom(new URLSearchParams(search));
      signal.throwIfAborted();
      replaceDraft(draft, `Filled the form from “${draft.source?.name ?? draft.problem.name}”.`);
      navigate('/new', { replace: true });
      return draft;
    },
  });
  return (
    <QueryStatus query={filling} title="The form could not be filled">
      <LinkButton href="/new" variant="filled">
        Go to the form
      </LinkButton>
    </QueryStatus>
  );
}

export function NewCampaign(): JSX.Element {
  // Wouter's own has been decoded once already, which would spoil a name with a % in it.
  const search = useHashSearch();
  const setup = useQuery(setupQuery);
  if (search !== '') return <Prefill search={search} />;
  if (!setup.isSuccess) return <QueryStatus query={setup} title="The form did not load" />;
  return <CampaignForm hasKey={setup.data.keySource !== null} defaultCap={setup.data.settings.spendingCap} />;
}
