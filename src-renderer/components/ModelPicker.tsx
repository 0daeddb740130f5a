import { Autocomplete, type AutocompleteProps, Combobox } from '@mantine/core';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { JSX } from 'react';
import { api, unwrap } from '../api.ts';

export type Models = UseQueryResult<{ id: string; name: string }[]>;

/** The service's own list. Without a key, nothing is asked. */
export function useModels(hasKey: boolean): Models {
  return useQuery({
    queryKey: ['models', hasKey],
    queryFn: () => unwrap(api.models.$get()),
    enabled: hasKey,
  });
}

/** Any name can be typed, since the list may be out of reach or behind a proxy that hides it. */
export function ModelPicker({ models, ...input }: { models: Models } & AutocompleteProps): JSX.Element {
  const ids = [...new Set(models.data?.map(({ id }) => id))];
  return (
    <Autocomplete
      data={ids}
      filter={({ options, search }) =>
        ids.includes(search)
          ? options
          : options.filter(
              (option) => 'value' in option && option.value.includes(search.trim().toLowerCase()),
            )
      }
      rightSection={ids.length > 0 && <Combobox.Chevron />}
      rightSectionPointerEvents="none"
      spellCheck={false}
      description={models.error ? 'The list of models did not load. Type a name.' : undefined}
      {...input}
    />
  );
}
