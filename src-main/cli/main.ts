import { messageOf } from '../../src-shared/errors.ts';
import { program } from './program.ts';

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

program.parseAsync().catch((error: unknown) => {
  console.error(`foilwright: ${messageOf(error)}`);
  process.exitCode = 1;
});
