export type FaultKind = 'invalid' | 'not-found' | 'conflict' | 'unavailable';

/** A fault that the user can act on. Its message names the cause and is shown as it is. */
export class UserError extends Error {
  override readonly name: string = 'UserError';
  readonly kind: FaultKind;

  constructor(message: string, kind: FaultKind = 'invalid', options?: ErrorOptions) {
    super(message, options);
    this.kind = kind;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
