import { join } from 'node:path';
import { execa } from 'execa';
import type { Landscape, Scores } from './pools.ts';

export const PEERS = { sklearn: 'scikit-learn', botorch: 'BoTorch', 'optuna-gp': 'Optuna GPSampler' };
export type PeerScores = Scores & { name: string };

const LINE = /^(\S+)\s+n=\d+ S\*=\s*(\S+) se=(\S+) .* P\(opt\)=(\S+) median (\S+) s/gm;

/** The peers' scores on a pool, each on one thread; none when FOILWRIGHT_PEER_PYTHON is not set. */
export async function peersOn({ file }: Landscape, shared: string, seeds: number): Promise<PeerScores[]> {
  const python = process.env.FOILWRIGHT_PEER_PYTHON;
  if (!python) return [];
  const script = join(shared, 'peers', 'peers.py');
  const { stdout } = await execa(python, [script, file, Object.keys(PEERS).join(), String(seeds)], {
    env: { OMP_NUM_THREADS: '1' },
  });
  return [...stdout.matchAll(LINE)].map(([, method, mean, standardError, optimal, seconds]) => ({
    name: PEERS[method as keyof typeof PEERS],
    mean: Number(mean),
    standardError: Number(standardError),
    optimal: Number(optimal),
    seconds: Number(seconds),
  }));
}
