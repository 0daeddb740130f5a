import type { UserError } from '../../src-shared/errors.ts';
import type { FieldPath } from '../../src-shared/formats/field-types.ts';
import { fileStem } from '../../src-shared/formats/file-name.ts';
import { openYaml } from '../../src-shared/formats/yaml.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { type StudyFile, studyFileSchema } from '../../src-shared/study/schema.ts';
import { readInlineBaseline } from './read-problem.ts';
import type { Source } from './source.ts';

export interface StudyDefaults {
  /** For methods whose study names none. */
  model: string;
  /** The model that the study's file names, or a file that joins it. */
  namedModel?: string;
  /** At most so many repeats, for a trial. */
  repeats?: number;
  /** The problem of the runs that the folder already holds. */
  begun?: Problem;
}

/** A checked file, with the means to refuse it at the line of a field. */
export interface Reading {
  source: Source;
  file: StudyFile;
  name: string;
  defaults: StudyDefaults;
  refusal(path: FieldPath, message: string): UserError;
  /** Lays a fault in a file that this one names at that field's line. */
  at<Result>(path: FieldPath, read: () => Result): Result;
}

export function readingOf(source: Source, defaults: StudyDefaults): Reading {
  const yaml = openYaml(source.text, studyFileSchema, source.name);
  const refusal: Reading['refusal'] = (path, message) => yaml.refusal([{ path, message }]);
  const at = yaml.reading;
  at(['problem', 'shape', 'baseline'], () => readInlineBaseline(source, yaml.input));
  const file = yaml.check(yaml.input);
  const name = file.name ?? fileStem(source.name);
  const namedModel = file.model ?? defaults.namedModel;
  return { source, file, name, refusal, at, defaults: { ...defaults, namedModel } };
}
