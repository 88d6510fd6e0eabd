import { dialgemExport, kindOfDialgemAgent } from '../../dialects/dashboard-export';
import type { JsonRecord, JsonValue } from '../../syntax/json-node';
import { quote } from '../../syntax/wording';
import { unlessRefused } from '../endpoint-failure';
import { fitToSave, hasEnded } from './call-logs';
import type { Connection, Read } from './connection';
import type { CallPage, ListedCall, Platform, RemoteAgent } from './platform';
import { asRecord, asRecords, idAt, pagesOf, textOf } from './replies';

/** The most that a page may hold. Without a limit, Dialgem pages in another way. */
const PAGE_SIZE = '100';

/** The agent itself is its draft, and published copies count from 1. */
const DRAFT_VERSION = 0;

export function dialgemPlatform(connection: Connection): Platform {
  return {
    vendor: connection.access.vendor,
    listAgents: () =>
      get(connection, '/v1/agents', { take: (reply) => asRecords(reply).map(listed) }),
    readAgent: ({ id }) => readAgent(connection, id),
    listCalls: (agentId, since) => listCalls(connection, agentId, since),
  };
}

function listed(agent: JsonRecord) {
  return { id: idAt(agent, 'id'), name: textOf(agent.name), kind: kindOfDialgemAgent(agent) };
}

async function readAgent(connection: Connection, id: string): Promise<RemoteAgent> {
  const path = `/v1/agents/${encodeURIComponent(id)}`;
  const take = (reply: JsonValue) => ({ agent: asRecord(reply), ...listed(asRecord(reply)) });
  const { agent, ...head } = await get(connection, path, { subject: `agent ${quote(id)}`, take });
  const functions = await get(connection, `${path}/functions`, {
    subject: `functions for agent ${quote(id)}`,
    take: asRecords,
  });
  const exported = dialgemExport(agent, functions);
  return { ...head, version: DRAFT_VERSION, isDraft: true, exported };
}

async function* listCalls(
  connection: Connection,
  agentId: string,
  since: number,
): AsyncGenerator<CallPage> {
  const pages = pagesOf('calls', callOf, (key, take) => {
    const query = new URLSearchParams({
      agent_id: agentId,
      start_after: String(since),
      sort_order: 'desc',
      limit: PAGE_SIZE,
      ...(key !== undefined && { pagination_key: key }),
    });
    return get(connection, `/v1/calls?${query.toString()}`, { take });
  });
  for await (const { items, total } of pages) {
    yield { calls: items, total };
  }
}

/** A row is the whole call. */
function callOf(row: JsonRecord): ListedCall {
  const read = () => Promise.resolve(fitToSave(row));
  return { id: idAt(row, 'id'), hasEnded: hasEnded(row), read };
}

function get<Result>(
  connection: Connection,
  path: string,
  read: Omit<Read<Result>, 'send'>,
): Promise<Result> {
  const { baseUrl, key } = connection.access;
  const send = async (signal: AbortSignal): Promise<Response> => {
    const response = await connection.fetch(new URL(baseUrl + path), {
      method: 'GET',
      headers: new Headers({ 'x-api-key': key, 'user-agent': 'agent-json' }),
      body: undefined,
      redirect: 'manual',
      signal,
    });
    return unlessRefused(response);
  };
  return connection.read({ ...read, send });
}
