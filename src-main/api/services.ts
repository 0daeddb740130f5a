import { once } from 'es-toolkit';
import { UserError } from '../../src-shared/errors.ts';
import { commandOf } from '../../src-shared/problem/evaluators.ts';
import type { ClaudeConnection } from '../advisor/contract.ts';
import { Driver } from '../campaign/driver.ts';
import { Library } from '../campaign/library.ts';
import { Halt, type Parts } from '../campaign/loop-context.ts';
import type { TimeLimit } from '../campaign/time-limit.ts';
import type { Evaluator } from '../evaluation/contract.ts';
import type { OptimizerPort } from '../optimizer/contract.ts';
import { dataFolder } from '../paths.ts';
import { openCampaignDatabase } from '../store/campaign-database.ts';
import { CampaignStore } from '../store/campaign-store.ts';
import type { Database } from '../store/database.ts';
import { Leases } from '../store/leases.ts';
import { SettingsStore } from '../store/settings-store.ts';
import {
  addressInForce,
  addressOf,
  type FoundKey,
  findKey,
  type KeyStore,
  memoryKeyStore,
  whyNoKey,
} from './keys.ts';
import { Solver } from './solver.ts';

export interface ServiceOptions {
  optimizer: OptimizerPort;
  keys?: KeyStore;
  home?: string;
  /** For every campaign that these services drive. */
  timeLimit?: TimeLimit;
}

/** Everything behind the API, wired to one data folder. The command line calls it directly. */
export class Services {
  readonly home: string;
  readonly optimizer: OptimizerPort;
  readonly keys: KeyStore;
  readonly settings: SettingsStore;
  readonly leases: Leases;
  readonly library: Library;
  readonly driver: Driver;
  readonly solver: Solver;
  readonly #database: Database;
  readonly #closing = new AbortController();

  constructor({ optimizer, keys = memoryKeyStore(), home = dataFolder(), timeLimit }: ServiceOptions) {
    this.home = home;
    this.optimizer = optimizer;
    this.keys = keys;
    this.#database = openCampaignDatabase(home);
    this.settings = new SettingsStore(this.#database);
    this.leases = new Leases(home);
    this.library = new Library(new CampaignStore(this.#database), this.leases);
    this.solver = new Solver(home, () => this.settings.read().xfoilPath);
    this.driver = new Driver(this.library, (id) => ({ ...this.#partsFor(id), timeLimit }));
  }

  /** Aborts when the services close, for work that no campaign's Stop covers. */
  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  /** The key, and whether requests go to the address that it was given for. If not, it is never sent. */
  async keyStatus(): Promise<(Required<FoundKey> & { fits: boolean }) | null> {
    const found = await findKey(this.keys);
    if (!found) return null;
    const { address = addressOf(this.settings.inheritedBaseUrl()) } = found;
    return { ...found, address, fits: address === addressInForce(this.settings.read().baseUrl) };
  }

  /** Ask before each request, since the key may be removed or replaced at any time. */
  async claudeConnection(): Promise<ClaudeConnection> {
    const found = await this.keyStatus();
    if (!found?.fits) throw new UserError(whyNoKey(found?.source), 'unavailable');
    const { workspaceId, timeoutSeconds } = this.settings.read();
    return {
      apiKey: found.key,
      baseUrl: found.address,
      workspaceId: workspaceId || process.env.ANTHROPIC_WORKSPACE_ID?.trim() || undefined,
      isEnvironmentsAddress: found.address === addressInForce(),
      timeoutSeconds,
    };
  }

  #partsFor(id: string): Parts {
    return {
      optimizer: this.optimizer,
      evaluator: once(() => this.#evaluatorFor(id)),
      inspector: () => this.solver.xfoil(),
      claude: once(async () => {
        this.#adoptModel(id);
        // The SDK is loaded only by a campaign that calls it.
        const { claudeAdvisor } = await import('../advisor/claude.ts');
        return claudeAdvisor(() =>
          this.claudeConnection().catch((error: Error) => {
            throw new Halt('advisor', error.message);
          }),
        );
      }),
    };
  }

  /** A campaign that began without Claude names no model until its first call. */
  #adoptModel(id: string): void {
    const log = this.library.read(id);
    const { model } = this.settings.read();
    if (model && !log.state.method.model) log.append({ type: 'method-changed', change: { model } });
  }

  async #evaluatorFor(id: string): Promise<Evaluator> {
    const { problem } = this.library.read(id).state;
    const command = commandOf(problem)?.command;
    if (command && !this.library.store.isCommandAllowed(id)) {
      throw new Halt(
        'command',
        `This campaign runs a program, which you have not allowed yet: ${JSON.stringify(command)}`,
      );
    }
    return this.solver.evaluatorFor(problem);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.driver.stopAll();
    this.solver.close();
    this.#database.close();
  }
}
