import { range } from 'd3-array';
import { Services } from '../../src-main/api/services.ts';
import { optimizer } from '../../src-main/optimizer/optimizer.ts';

export async function saveCopies(home: string, campaign: string, count: number): Promise<void> {
  const services = new Services({ optimizer, home });
  const { entries } = services.library.read(campaign);
  const attachments = services.library.store.logs.attachments(campaign);
  for (const _ of range(count)) services.library.add(entries, attachments);
  await services.close();
}
