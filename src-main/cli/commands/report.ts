import { reportOn } from '../../api/campaign-report.ts';
import { saveCampaignFiles } from '../campaign-files.ts';
import { type OutputOptions, print } from '../output.ts';
import { withServices } from '../with-services.ts';

export function report(name: string, options: OutputOptions & { out: string }): Promise<void> {
  return withServices(async (services) => {
    const campaign = services.library.find(name);
    const text = await reportOn(services, campaign);
    saveCampaignFiles(services.library, campaign, [{ path: options.out, text }]);
    print(options, { campaign, file: options.out }, () => `Wrote ${options.out}`);
  });
}
