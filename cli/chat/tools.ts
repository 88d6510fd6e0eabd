import type { Agent } from '../../core/model/agent';
import { mockableNames } from '../../core/model/node-tool';
import { webhookPort } from '../../core/remote/webhook';
import { mockPort, type ToolMock } from '../../core/runtime/tools/mocks';
import { repeatWarning, SKIPPED, type ToolPort } from '../../core/runtime/tools/tool-port';
import { parseAnyMocks } from '../../core/scenarios/mocks';
import { UsageError } from '../failure';
import { files } from '../files';
import { proxyFetch } from '../proxy-fetch';
import { printProblem } from '../terminal';
import type { Caller } from './caller';
import { printNote } from './printer';

export interface ToolOptions {
  readonly mocks?: string;
  readonly liveTools?: boolean;
}

export const SIGNING_KEY_VARIABLE = 'AGENT_JSON_SIGNING_KEY';

/** Mocks come first, so `--live-tools` calls only what they do not cover. */
export async function toolPorts(
  agent: Agent,
  { mocks, liveTools }: ToolOptions,
  caller: Pick<Caller, 'confirm'>,
): Promise<ToolPort[]> {
  const mocked = mockPort(mocks === undefined ? [] : await readMocksAt(mocks, agent));
  if (!liveTools) {
    return [mocked];
  }
  const live = webhookPort({
    // The flag is the consent. The host is still named before anything is sent to it.
    consent(host, { name }) {
      printNote(`Calling ${name} at ${host}.`);
      return true;
    },
    fetch: proxyFetch,
    signingKey: process.env[SIGNING_KEY_VARIABLE],
  });
  const unlessDeclined: ToolPort = async ({ name, isRepeat }) => {
    if (!isRepeat) {
      return undefined;
    }
    printNote(repeatWarning(name));
    return (await caller.confirm('Send it again?')) ? undefined : SKIPPED;
  };
  return [mocked, unlessDeclined, live];
}

async function readMocksAt(path: string, agent: Agent): Promise<ToolMock[]> {
  const mocks = parseAnyMocks(await files.read(path));
  if ('reason' in mocks) {
    throw new UsageError(`${path}: ${mocks.reason}`);
  }
  // With live tools, a misspelt mock would let the real call through.
  const names = mockableNames(agent);
  const unknown = mocks.map((mock) => mock.tool_name).filter((name) => !names.has(name));
  for (const name of new Set(unknown)) {
    printProblem(`${path}: The agent has no tool "${name}", so its mock is not used.`);
  }
  return mocks;
}
