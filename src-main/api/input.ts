import { zValidator } from '@hono/zod-validator';
import type { z } from 'zod';
import { UserError } from '../../src-shared/errors.ts';
import { explainIssues } from '../../src-shared/formats/issues.ts';

/** Checks one part of a request, and words a refusal as the file readers do. */
export function input<Part extends 'json' | 'query' | 'param', Schema extends z.ZodType>(
  part: Part,
  schema: Schema,
) {
  return zValidator(part, schema, (result) => {
    if (!result.success) throw new UserError(explainIssues(result.error, schema));
  });
}
