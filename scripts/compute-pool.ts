import { groupBy, unzip, zip } from 'es-toolkit';
import PQueue from 'p-queue';
import { poolColumns } from '../src-main/evaluation/pool/layout.ts';
import type { Xfoil } from '../src-main/evaluation/xfoil.ts';
import { type FlowCase, isSolved, type SolvedPoint } from '../src-shared/flow.ts';
import { type Cell, writeCsv } from '../src-shared/formats/csv.ts';
import { flowCells } from '../src-shared/formats/history-csv.ts';
import type { Design } from '../src-shared/problem/design.ts';
import { gridOf, levelsOf } from '../src-shared/problem/grid.ts';
import type { Problem } from '../src-shared/problem/schema.ts';
import { designSpace } from '../src-shared/problem/space.ts';

/** Enough to keep a large machine's cores busy, without holding every outline in memory. */
const SECTIONS_AT_ONCE = 64;

const FLOW_COLUMNS = ['re', 'reScaling', 'mach', 'ncrit', 'tripTop', 'tripBottom'];

/** Solves every design of a stepped, single-point problem as a campaign would, and confirms each. */
export async function computePool(
  problem: Problem,
  xfoil: Xfoil,
  signal: AbortSignal,
  onProgress: (done: number, total: number) => void,
): Promise<string> {
  const space = designSpace(problem);
  const columns = [...poolColumns(problem), ...FLOW_COLUMNS];
  const designs = gridOf(space.variables, levelsOf);
  const bySection = groupBy(designs, (design) => space.key({ ...design, alpha: 0, cl: 0 }));
  const results = new Map<Design, SolvedPoint>();
  let done = 0;
  const solveSection = async (group: Design[]): Promise<void> => {
    const [{ section }] = space.cases(group[0]);
    const caseOf = (design: Design): FlowCase => ({ section, flow: space.conditions(design)[0] });
    const { result: first } = await xfoil.solve(group.map(caseOf), signal);
    // A campaign goes no further with a design that fails here, so neither does its pool.
    const solved = zip(group, first).filter(([, { point }]) => isSolved(point));
    const [kept = [], answers = []] = unzip(solved);
    const { result } = await xfoil.confirm(kept.map(caseOf), answers, signal);
    for (const [design, { point }] of zip(kept, result)) {
      if (point.status === 'confirmed') results.set(design, point);
    }
    done += group.length;
    onProgress(done, designs.length);
  };
  const queue = new PQueue({ concurrency: SECTIONS_AT_ONCE });
  await queue.addAll(Object.values(bySection).map((group) => () => solveSection(group)));

  const rows = designs.flatMap((design) => {
    if (!results.has(design)) return [];
    const values: Record<string, unknown> = {
      ...flowCells(space.conditions(design)[0]),
      ...results.get(design),
      ...design,
    };
    return [columns.map((name) => values[name] as Cell)];
  });
  return writeCsv([columns, ...rows]);
}
