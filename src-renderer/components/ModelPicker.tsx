import { Autocomplete, type AutocompleteProps, Combobox } from '@mantine/core';
import type { JSX } from 'react';
import { api, type Loaded, unwrap, useLoad } from '../api.ts';

export type Models = Loaded<{ id: string; name: string }[]>;

/** The service's own list, asked for again when `connection` changes. With none, nothing is asked. */
export function useModels(connection: unknown): Models {
  return useLoad(async () => (connection ? unwrap(api.models.$get()) : []), [connection]);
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
