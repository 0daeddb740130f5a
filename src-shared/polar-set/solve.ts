import { mapAsync } from 'es-toolkit';
import { deflectFlap } from '../airfoil/flap.ts';
import type { NamedSection, Section } from '../airfoil/section.ts';
import type { Polar } from '../flow.ts';
import { flowAt, type PolarSetRequest } from './request.ts';

/** Each runs four solvers side by side, and a browser lends a page only six connections. */
const POLARS_AT_ONCE = 3;

/** A section with its flap neutral, and its name in a file at any flap angle. */
export interface Foil {
  section: Section;
  nameAt(flap: number): string;
}

/** One polar of a set, and the section, with its flap set, that it belongs to. */
export interface Member extends NamedSection {
  flap: number;
  flow: Polar['flow'];
  alphas: number[];
}

export type SolvedMember = Member & Polar;

export function membersOf(foil: Foil, request: PolarSetRequest): Member[] {
  const { hinge, alpha: alphas } = request;
  return request.flap.flatMap((flap) => {
    const section = deflectFlap(foil.section, hinge === undefined ? null : { hinge, angle: flap });
    return request.re.map((re) => ({
      name: foil.nameAt(flap),
      section,
      flap,
      flow: flowAt(request, re),
      alphas,
    }));
  });
}

/** The first fault stops the rest. */
export async function solveMembers(
  members: Member[],
  solve: (member: Member, signal: AbortSignal) => Promise<Polar>,
  { signal: stop, onProgress }: { signal: AbortSignal; onProgress(done: number): void },
): Promise<SolvedMember[]> {
  const ended = new AbortController();
  const signal = AbortSignal.any([stop, ended.signal]);
  let done = 0;
  async function solveOne(member: Member): Promise<SolvedMember> {
    signal.throwIfAborted();
    const { points } = await solve(member, signal);
    onProgress(++done);
    return { ...member, points };
  }
  try {
    return await mapAsync(members, solveOne, { concurrency: POLARS_AT_ONCE });
  } finally {
    ended.abort();
  }
}
