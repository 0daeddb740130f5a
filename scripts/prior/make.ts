import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { program } from 'commander';
import { BUNDLED_MODEL } from '../../src-main/optimizer/prior/bundled.ts';
import { KERNEL_FILE } from '../../src-main/optimizer/prior/matrix.ts';
import { readModel } from '../../src-main/optimizer/prior/model.ts';
import { assembleKernel } from './kernel.ts';
import { RECIPE } from './recipe.ts';
import { runStages } from './stages.ts';

async function make(folder: string): Promise<void> {
  writeFileSync(KERNEL_FILE, await assembleKernel());
  cpSync(await runStages(RECIPE, folder, console.log), BUNDLED_MODEL, { recursive: true });
  console.log(`Saved prior ${readModel(BUNDLED_MODEL).version} in ${BUNDLED_MODEL}`);
}

await program
  .description("Makes the prior's weights from nothing but XFOIL. Run it again to resume.")
  .argument('[folder]', 'where samples and stages are kept', join(import.meta.dirname, '../../.cache/prior'))
  .action(make)
  .parseAsync();
