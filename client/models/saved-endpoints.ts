import type * as vscode from 'vscode';
import { baseUrlProblem, endpointAddress } from '../../core/remote/endpoint-url';
import { ModelEndpoint } from '../../core/remote/model-endpoint';
import { MODEL_SETTING } from './choice';
import { httpTransport } from './http-transport';
import { ALLOW_MORE_TIME, timeoutSeconds } from './timeout';

const URLS_STATE = 'endpoints.v1';
const KEY_PREFIX = 'modelKey.v1:';

const WAYS_OUT = {
  key: 'Enter one with "Agent JSON: Select Model".',
  model: 'Pick one with "Agent JSON: Select Model".',
  timeout: ALLOW_MORE_TIME,
};

/** The endpoints that the user has connected to, each with a key of its own. */
export class SavedEndpoints {
  private last: { baseUrl: string; key: string | undefined; endpoint: ModelEndpoint } | undefined;

  constructor(private readonly context: Pick<vscode.ExtensionContext, 'secrets' | 'globalState'>) {}

  /** Latest first. SecretStorage cannot list what it holds, so this is also the index of keys. */
  get urls(): readonly string[] {
    return this.context.globalState.get(URLS_STATE, []);
  }

  async keyFor(baseUrl: string): Promise<string | undefined> {
    return this.context.secrets.get(secretName(baseUrl));
  }

  async save(baseUrl: string, key: string | undefined): Promise<void> {
    const { secrets, globalState } = this.context;
    await globalState.update(URLS_STATE, [baseUrl, ...this.urlsBesides(baseUrl)]);
    await (key ? secrets.store(secretName(baseUrl), key) : secrets.delete(secretName(baseUrl)));
  }

  async forget(baseUrl: string): Promise<void> {
    await this.context.secrets.delete(secretName(baseUrl));
    await this.context.globalState.update(URLS_STATE, this.urlsBesides(baseUrl));
  }

  /** The endpoint with its stored key. */
  async open(baseUrl: string): Promise<ModelEndpoint> {
    const problem = baseUrlProblem(baseUrl);
    if (problem) {
      throw new Error(`Check the setting ${MODEL_SETTING}. ${problem}`);
    }
    return this.openWith(baseUrl, await this.keyFor(baseUrl));
  }

  /** The same one for as long as possible, since it remembers what its models refuse. */
  openWith(baseUrl: string, key: string | undefined): ModelEndpoint {
    if (this.last?.baseUrl !== baseUrl || this.last.key !== key) {
      const access = { baseUrl, key, fetch: httpTransport };
      this.last = { baseUrl, key, endpoint: new ModelEndpoint(access, WAYS_OUT, timeoutSeconds) };
    }
    return this.last.endpoint;
  }

  private urlsBesides(baseUrl: string): string[] {
    return this.urls.filter((url) => endpointAddress(url) !== endpointAddress(baseUrl));
  }
}

function secretName(baseUrl: string): string {
  return KEY_PREFIX + endpointAddress(baseUrl);
}
