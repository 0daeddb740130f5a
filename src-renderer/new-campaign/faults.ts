import { createContext, use } from 'react';
import type { z } from 'zod';
import { formatNumber } from '../../src-shared/format.ts';
import { intendedMember } from '../../src-shared/formats/issues.ts';

export interface Fault {
  path: string;
  message: string;
  /** A limit that the message ends in, kept apart so that a field can show it in its own unit. */
  bound?: number;
  /** Short enough to stand under one input. Others are shown under the group that they concern. */
  brief: boolean;
}

type Issue = z.core.$ZodIssue;

function faultText({ message, bound }: Fault, scale = 1): string {
  return bound === undefined ? message : `${message} ${formatNumber(bound * scale, 8)}`;
}

function wording(issue: Issue): Omit<Fault, 'path'> {
  if (issue.code === 'invalid_type') {
    return { message: issue.expected === 'int' ? 'A whole number' : 'Enter a number', brief: true };
  }
  if (issue.code === 'too_small') {
    if (issue.origin === 'string' || issue.origin === 'array')
      return { message: 'Fill this in', brief: true };
    return { message: issue.inclusive ? 'At least' : 'Above', bound: Number(issue.minimum), brief: true };
  }
  if (issue.code === 'too_big') {
    if (issue.origin === 'string') return { message: `At most ${issue.maximum} characters`, brief: true };
    return { message: issue.inclusive ? 'At most' : 'Below', bound: Number(issue.maximum), brief: true };
  }
  // The schema's own sentences are about a file's syntax. These are the two that a form can break.
  if (issue.code === 'invalid_format')
    return { message: 'Give a NACA name of four or five digits, or open a file', brief: true };
  if (issue.code === 'custom')
    return { message: 'A range must end above its start. Widen it, or fix the value.', brief: false };
  return { message: issue.message, brief: false };
}

/** Of a union's members, only the one that the value was meant to be has faults worth showing. */
export function schemaFaults(issues: Issue[], parent: PropertyKey[]): Fault[] {
  return issues.flatMap((issue) => {
    const path = [...parent, ...issue.path];
    if (issue.code !== 'invalid_union' || issue.errors.length === 0) {
      return { path: path.join('.'), ...wording(issue) };
    }
    return schemaFaults(intendedMember(issue.errors) ?? issue.errors[0], path);
  });
}

/** One shared empty list, so that a sound form does not redraw every input at each key. */
export const NO_FAULTS: Fault[] = [];
export const FaultsContext = createContext(NO_FAULTS);

export function isWithin(path: string, group: string): boolean {
  return path === group || path.startsWith(`${group}.`);
}

/** The faults at this path or below it. */
export function useFaults(path: string): Fault[] {
  return use(FaultsContext).filter((fault) => isWithin(fault.path, path));
}

/** What an input at this path shows: a brief fault's text, a bare mark for a longer one, or nothing. */
export function useInputError(path: string, scale = 1): string | boolean {
  const [fault] = useFaults(path);
  return fault !== undefined && (!fault.brief || faultText(fault, scale));
}
