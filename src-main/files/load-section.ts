import { existsSync } from 'node:fs';
import { nacaByName, plainNacaName } from '../../src-shared/airfoil/naca.ts';
import { type ImportedSection, readCoordinates } from '../../src-shared/airfoil/read-coordinates.ts';
import { UserError } from '../../src-shared/errors.ts';
import { readTextFile } from './text-file.ts';

/** A NACA name such as `naca6409`, or the path of a coordinate file. */
export function loadSection(nacaOrPath: string): ImportedSection {
  if (plainNacaName(nacaOrPath)) return { ...nacaByName(nacaOrPath), notes: [] };
  if (/(?:^|[\\/])naca[ _-]?\d+$/i.test(nacaOrPath) && !existsSync(nacaOrPath)) {
    throw new UserError(
      'Only four- and five-digit NACA sections, such as naca2412, are built in. For another, give its coordinate file.',
    );
  }
  return readCoordinates(readTextFile(nacaOrPath), nacaOrPath);
}
