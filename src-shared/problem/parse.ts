import { isPlainObject } from 'es-toolkit';
import { Document, isScalar, visit } from 'yaml';
import { plainNacaName } from '../airfoil/naca.ts';
import type { NamedSection } from '../airfoil/section.ts';
import { openYaml } from '../formats/yaml.ts';
import { problemFaults } from './check.ts';
import { type Problem, problemSchema } from './schema.ts';

/** Turns the path in `shape.baseline` into coordinates, or throws a `UserError` that says why not. */
export type BaselineReader = (path: string) => NamedSection;

function resolveBaseline(typed: string, readBaseline: BaselineReader): string | NamedSection {
  const naca = plainNacaName(typed);
  if (naca) return naca;
  const { name, section } = readBaseline(typed.trim());
  return { name, section };
}

export function parseProblem(text: string, fileName: string, readBaseline: BaselineReader): Problem {
  const { input, check, refusal, reading } = openYaml(text, problemSchema, fileName);
  const shape = isPlainObject(input) ? input.shape : undefined;
  if (isPlainObject(shape) && typeof shape.baseline === 'string') {
    const typed = shape.baseline;
    shape.baseline = reading(['shape', 'baseline'], () => resolveBaseline(typed, readBaseline));
  }
  const problem = check(input);
  const faults = problemFaults(problem);
  if (faults.length > 0) throw refusal(faults);
  return problem;
}

/** A problem file that needs no other file: a baseline's coordinates are written into it. */
export function problemToYaml(problem: Problem): string {
  const document = new Document(problem, { aliasDuplicateObjects: false });
  visit(document, {
    Map(_, map) {
      map.flow = map.has('min') || map.has('max');
    },
    Seq(_, list) {
      list.flow = list.items.every(isScalar);
    },
  });
  return document.toString({ flowCollectionPadding: false, lineWidth: 0 });
}
