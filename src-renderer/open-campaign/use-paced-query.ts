import { useDebouncedValue } from '@mantine/hooks';
import { hashKey, keepPreviousData, type QueryKey, useQuery } from '@tanstack/react-query';
import { useState } from 'react';

export interface PacedQuery<Data> {
  /** The last answer, which stays while the next is on its way. */
  data: Data | undefined;
  /** Whether `data` answers an earlier question. */
  stale: boolean;
  error: Error | null;
  refetch: () => void;
}

/**
 * A query to the optimizer, which cannot be interrupted. Its key moves on only once the last request is
 * answered and the new key has held for `settle` milliseconds, so those overtaken are never sent.
 */
export function usePacedQuery<Data>(
  wanted: { queryKey: QueryKey; queryFn: () => Promise<Data>; enabled?: boolean },
  settle = 0,
): PacedQuery<Data> {
  const [asked, setAsked] = useState(wanted);
  const query = useQuery({
    ...asked,
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const key = wanted.enabled === false ? null : hashKey(wanted.queryKey);
  const [settledKey] = useDebouncedValue(settle > 0 ? key : null, settle);
  const overtaken = asked.enabled === false || key !== hashKey(asked.queryKey);
  if (!query.isFetching && overtaken && key !== null && (settle === 0 || key === settledKey))
    setAsked(wanted);
  const stale = overtaken || query.isPending || query.isPlaceholderData;
  return { data: query.data, stale, error: stale ? null : query.error, refetch: query.refetch };
}
