import type { Retell } from 'retell-sdk';
import { kindOfRetellEngine, retellExport } from '../../dialects/dashboard-export';
import { isList, type JsonRecord, type JsonValue } from '../../syntax/json-node';
import { quoteList } from '../../syntax/wording';
import { factsOf, fitToSave } from './call-logs';
import type { Connection } from './connection';
import {
  PlatformError,
  type AgentKey,
  type CallPage,
  type ListedAgent,
  type ListedCall,
  type Platform,
  type RemoteAgent,
} from './platform';
import { asRecord, idAt, numberOf, pagesOf, subjectOf, textOf } from './replies';
import { askerOver, type Ask } from './retell-sdk';

/** The most that a page may hold. */
const limit = 1000;

/** The types of engine that Retell holds itself. */
const ENGINES = new Map<string, { idKey: string; resource: 'llm' | 'conversationFlow' }>([
  ['retell-llm', { idKey: 'llm_id', resource: 'llm' }],
  ['conversation-flow', { idKey: 'conversation_flow_id', resource: 'conversationFlow' }],
]);

interface Engine {
  readonly type: string;
  /** Absent for an engine that Retell does not hold, or whose type is new to us. */
  readonly id: string | undefined;
  readonly version: number | undefined;
}

export function retellPlatform(connection: Connection): Platform {
  const ask = askerOver(connection);
  return {
    vendor: connection.access.vendor,
    listAgents: () => listAgents(ask),
    readAgent: (agent, version) => readAgent(ask, agent, version),
    listCalls: (agentId, since) => listCalls(ask, agentId, since),
  };
}

async function listAgents(ask: Ask): Promise<ListedAgent[]> {
  const agentOf = (row: JsonRecord): ListedAgent => ({
    id: idAt(row, 'agent_id'),
    name: textOf(row.agent_name),
    isChat: row.channel === 'chat',
  });
  const pages = pagesOf('items', agentOf, (key, take) =>
    ask({ take }, (api, options) => api.agent.list({ limit, pagination_key: key }, options)),
  );
  const agents: ListedAgent[] = [];
  for await (const { items } of pages) {
    agents.push(...items);
  }
  return agents;
}

async function readAgent(ask: Ask, key: AgentKey, wanted?: string): Promise<RemoteAgent> {
  const { agent, engine, isChat } = await findAgent(ask, key, wanted);
  const version = numberOf(agent.version);
  // An agent and its engine share one number, and the latest engine is not an older agent's.
  const engineVersion = engine.version ?? (wanted === undefined ? undefined : version);
  const body = await readEngine(ask, { ...engine, version: engineVersion });
  const tags = isList(agent.assigned_tags) ? agent.assigned_tags.map(textOf) : [];
  return {
    id: key.id,
    name: textOf(agent.agent_name),
    isChat,
    kind: kindOfRetellEngine(engine.type, body),
    version,
    isDraft: typeof agent.is_published === 'boolean' ? !agent.is_published : undefined,
    use: tags.length > 0 ? `tagged ${quoteList(tags)}` : undefined,
    exported: retellExport(agent, engine.type, body),
  };
}

/** An id does not tell its channel, and how Retell refuses one of the other is not documented. */
async function findAgent(ask: Ask, { id, isChat }: AgentKey, version: string | undefined) {
  const readAs = (isChat: boolean) => {
    const take = (reply: JsonValue) => {
      const agent = asRecord(reply);
      return { agent, engine: engineOf(agent), isChat };
    };
    return ask({ subject: subjectOf('agent', id, version), take }, (api, options) =>
      (isChat ? api.chatAgent : api.agent).retrieve(id, { version }, options),
    );
  };
  try {
    return await readAs(isChat ?? false);
  } catch (error) {
    if (isChat !== undefined || !isAboutRequest(error)) {
      throw error;
    }
    return readAs(true).catch((second: unknown) => {
      throw isAboutRequest(second) ? error : second;
    });
  }
}

function isAboutRequest(error: unknown): boolean {
  return error instanceof PlatformError && ['missing', 'request'].includes(error.fault);
}

function engineOf(agent: JsonRecord): Engine {
  const engine = asRecord(agent.response_engine);
  const type = textOf(engine.type);
  const idKey = ENGINES.get(type)?.idKey;
  return { type, id: idKey && idAt(engine, idKey), version: numberOf(engine.version) };
}

/** Without a version Retell would give the latest, which the agent may not use. */
async function readEngine(
  ask: Ask,
  { type, id, version }: Engine,
): Promise<JsonRecord | undefined> {
  const resource = ENGINES.get(type)?.resource;
  if (resource === undefined || id === undefined) {
    return undefined;
  }
  const subject = subjectOf('response engine', id, version);
  return ask({ subject, take: asRecord }, (api, options) =>
    api[resource].retrieve(id, { version }, options),
  );
}

async function* listCalls(ask: Ask, agentId: string, since: number): AsyncGenerator<CallPage> {
  const search: Retell.CallListParams = {
    filter_criteria: {
      agent: [{ agent_id: agentId }],
      start_timestamp: { type: 'number', op: 'ge', value: since },
    },
    sort_order: 'descending',
    include_total: true,
    limit,
  };
  const pages = pagesOf(
    'items',
    (row) => callOf(ask, row),
    (key, take) =>
      ask({ take }, (api, options) => api.call.list({ ...search, pagination_key: key }, options)),
  );
  for await (const { items, total } of pages) {
    yield { calls: items, total };
  }
}

/** A row holds no transcript, so each call takes a request of its own. */
function callOf(ask: Ask, row: JsonRecord): ListedCall {
  const id = idAt(row, 'call_id');
  const take = (reply: JsonValue): JsonRecord => {
    const call = asRecord(reply);
    // Whatever is saved under the call's name is never asked for again.
    return fitToSave({ ...call, call_id: idAt(call, 'call_id') });
  };
  return {
    id,
    ...factsOf(row),
    read: () =>
      ask({ subject: subjectOf('call', id), take }, (api, options) =>
        api.call.retrieve(id, options),
      ),
  };
}
