import { reportOn } from '../../api/campaign-report.ts';
import { writeTextFile } from '../../files/text-file.ts';
import { type OutputOptions, print } from '../output.ts';
import { withServices } from '../with-services.ts';

export function report(name: string, options: OutputOptions & { out: string }): Promise<void> {
  return withServices(async (services) => {
    const campaign = services.library.find(name);
    writeTextFile(options.out, await reportOn(services, campaign));
    print(options, { campaign, file: options.out }, () => `Wrote ${options.out}`);
  });
}
