import { Services } from '../api/services.ts';
import { optimizer } from '../optimizer/optimizer.ts';

/** A command has no window to keep alive, so the optimizer needs no worker. */
export async function withServices(work: (services: Services) => void | Promise<void>): Promise<void> {
  const services = new Services({ optimizer });
  try {
    await work(services);
  } finally {
    await services.close();
  }
}
