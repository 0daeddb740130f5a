import { extname } from 'node:path';
import type { Subject } from '../../src-shared/campaign/events.ts';
import { nearestOf } from '../../src-shared/campaign/nearest.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { UserError } from '../../src-shared/errors.ts';
import { sentences } from '../../src-shared/format.ts';
import {
  exportSection,
  isDrawing,
  SECTION_FORMATS,
  type SectionFormat,
} from '../../src-shared/formats/export-section.ts';
import { savedSection } from '../../src-shared/formats/saved-names.ts';
import type { OutputFile } from '../files/save-files.ts';
import type { DesignChoice } from './option-values.ts';

/** Any other ending, such as .txt, means a Selig file. */
function formatOf(path: string): SectionFormat {
  return SECTION_FORMATS.find((format) => extname(path).toLowerCase() === `.${format}`) ?? 'dat';
}

export function subjectOf(state: CampaignState, choice: DesignChoice): Subject {
  if (choice !== 'best') return choice;
  if (state.best !== null) return state.best;
  const nearest = nearestOf(state);
  const cure = nearest && `Save the nearest with --design ${nearest.index + 1}`;
  throw new UserError(
    sentences('The campaign has no feasible design yet, so there is no best to save', cure),
  );
}

/** With `point`, the flap stands as it does at that operating point. */
export function sectionFile(
  path: string,
  state: CampaignState,
  choice: DesignChoice,
  { chord, point }: { chord?: number; point?: number } = {},
): OutputFile {
  if (chord !== undefined && !isDrawing(formatOf(path))) {
    throw new UserError('A .dat or .csv section has a chord of 1. For another chord, save a .dxf or .svg.');
  }
  const named = savedSection(state, subjectOf(state, choice), point);
  return { path, text: exportSection(named, formatOf(path), chord).text };
}
