import { omitBy, pick } from 'es-toolkit';

/** The least that a program needs to start and to find its libraries. */
export function systemEnvironment(): NodeJS.ProcessEnv {
  return pick(process.env, ['PATH', 'LD_LIBRARY_PATH', 'SystemRoot']);
}

/** All of the user's environment, such as licence servers and Slurm settings, except their Claude key. */
export function userEnvironment(): NodeJS.ProcessEnv {
  return omitBy(process.env, (_, name) => /^ANTHROPIC_/i.test(String(name)));
}
