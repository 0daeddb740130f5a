import { type QueryFunctionContext, skipToken, useQuery } from '@tanstack/react-query';
import { strToU8, zipSync } from 'fflate';
import { useState } from 'react';
import type { Polar } from '../../../src-shared/flow.ts';
import { safeFileName } from '../../../src-shared/formats/file-name.ts';
import { type Coverage, coverageOf } from '../../../src-shared/polar-set/coverage.ts';
import { filesOf } from '../../../src-shared/polar-set/files.ts';
import type { PolarSetRequest } from '../../../src-shared/polar-set/request.ts';
import { type Foil, type Member, membersOf, solveMembers } from '../../../src-shared/polar-set/solve.ts';
import { api, unwrap } from '../../api.ts';
import { download } from '../../components/files.ts';

interface PolarSet {
  solving: boolean;
  done: number;
  error: Error | null;
  /** Of the set that was saved. */
  coverage?: Coverage[];
  save(request: PolarSetRequest): void;
  /** Ends a solve, or puts its outcome away. */
  reset(): void;
}

function solve({ section, flow, alphas }: Member, signal: AbortSignal): Promise<Polar> {
  return unwrap(api.polar.$post({ json: { section, flow, alphas } }, { init: { signal } }));
}

/** Solves a set and downloads it as one zip. It is a query, so that leaving the screen stops it. */
export function usePolarSet(foil: Foil): PolarSet {
  const [job, setJob] = useState<{ id: string; request: PolarSetRequest } | null>(null);
  const [done, setDone] = useState(0);
  async function run(request: PolarSetRequest, signal: AbortSignal): Promise<Coverage[]> {
    const solved = await solveMembers(membersOf(foil, request), solve, { signal, onProgress: setDone });
    const files = Object.fromEntries(filesOf(solved).map(({ fileName, text }) => [fileName, strToU8(text)]));
    download(
      safeFileName(foil.nameAt(0), 'zip', 'polars'),
      new Blob([zipSync(files) as Uint8Array<ArrayBuffer>]),
    );
    return solved.map(coverageOf);
  }
  const { isFetching, error, data } = useQuery({
    queryKey: ['polar set', job?.id],
    queryFn: job ? ({ signal }: QueryFunctionContext) => run(job.request, signal) : skipToken,
    staleTime: 'static',
  });
  return {
    solving: isFetching,
    done,
    error,
    coverage: data,
    save(request) {
      setDone(0);
      setJob({ id: crypto.randomUUID(), request });
    },
    reset: () => setJob(null),
  };
}
