import { pick } from 'es-toolkit';
import { formatCost } from '../../../src-shared/format.ts';
import { parseInput } from '../../../src-shared/formats/issues.ts';
import { problemToYaml } from '../../../src-shared/problem/parse.ts';
import type { DraftedProblem } from '../../advisor/tasks/draft.ts';
import { descriptionSchema, draftFromDescription } from '../../api/draft-problem.ts';
import { loadSection } from '../../files/load-section.ts';
import { requireReplaceable, saveFiles } from '../../files/save-files.ts';
import { interruption } from '../interruption.ts';
import { type OutputOptions, print, remark } from '../output.ts';
import { withServices } from '../with-services.ts';

interface DraftOptions extends OutputOptions {
  save?: string;
  baseline?: string;
}

function notesOn({ assumptions, workings }: DraftedProblem): string[] {
  return Object.entries({ 'Claude assumed:': assumptions, 'Foilwright worked out:': workings }).flatMap(
    ([title, lines]) => (lines.length > 0 ? [title, ...lines.map((line) => `- ${line}`)] : []),
  );
}

export function draft(text: string, options: DraftOptions): Promise<void> {
  const { save: path } = options;
  if (path !== undefined) requireReplaceable({ path });
  const baseline =
    options.baseline === undefined ? undefined : pick(loadSection(options.baseline), ['name', 'section']);
  const description = parseInput(descriptionSchema, { text, baseline });
  return withServices(async (services) => {
    const drafted = await draftFromDescription(services, description, interruption());
    const notes = notesOn(drafted);
    const file = [...notes.map((line) => `# ${line}`), problemToYaml(drafted.problem)].join('\n');
    // Printed first, so that what is paid for outlasts a fault in saving it.
    print(options, drafted, () => file.trimEnd());
    remark(`Cost: ${formatCost(drafted.cost)}.`);
    if (path === undefined) return;
    saveFiles([{ path, text: file }]);
    remark(`Check ${path}, and then: foilwright run ${path}`);
  });
}
