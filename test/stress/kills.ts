import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Services } from '../../src-main/api/services.ts';
import { optimizer } from '../../src-main/optimizer/optimizer.ts';
import { randomStream } from '../../src-shared/random.ts';
import { missingFrom, RUN, type Scenario, Site } from './harness.ts';

const KILLS = 100;
const runOf = (seed: number) => [
  ...RUN,
  '--seed',
  String(seed),
  '--batch-size',
  String(1 + (seed % 2)),
  '--name',
  `seed ${seed}`,
];

export const kills: Scenario = {
  name: `${KILLS} SIGKILLs at random moments`,
  async run(site) {
    const reference = new Site(join(site.folder, 'unbroken'));
    const random = randomStream('kills', Date.now());
    const onlooker = new Services({ optimizer, home: site.home });
    const find = (seed) => onlooker.driver.list().find(({ name }) => name === `seed ${seed}`)?.campaign;
    const saved = (seed) => (find(seed) ? onlooker.library.store.logs.entries(find(seed)) : []);
    let [killed, lost, seed] = [0, 0, 0];
    try {
      for (; killed < KILLS; seed++) {
        const began = performance.now();
        const unbroken = await reference.json(runOf(seed));
        // Spread over start-up and well into the run, however fast this machine is.
        const window = 0.6 * (performance.now() - began);
        for (let ended = false; !ended; ) {
          const command = site.cli(find(seed) ? ['resume', find(seed)] : runOf(seed));
          await (killed < KILLS ? Promise.race([command, sleep(random() * window)]) : command);
          const before = saved(seed);
          command.kill('SIGKILL');
          const { signal, exitCode, stderr } = await command;
          if (signal) killed++;
          else if (exitCode !== 0) throw new Error(stderr);
          ended = !signal;
          lost += missingFrom(saved(seed), before);
        }
        lost += missingFrom(await site.history(find(seed)), unbroken.history);
      }
    } finally {
      await onlooker.close();
    }
    return { lost, message: `${killed} kills in ${seed} campaigns, each compared with an unbroken run` };
  },
};
