import { dialgemExport, kindOfDialgemAgent } from '../../dialects/dashboard-export';
import type { JsonRecord, JsonValue } from '../../syntax/json-node';
import { quote } from '../../syntax/wording';
import { unlessRefused } from '../endpoint-failure';
import { factsOf, fitToSave } from './call-logs';
import type { Connection, Read } from './connection';
import {
  PlatformError,
  type CallPage,
  type ListedAgent,
  type ListedCall,
  type Platform,
  type RemoteAgent,
} from './platform';
import { asRecord, asRecords, idAt, numberOf, pagesOf, subjectOf, textOf } from './replies';

/** The most that a page may hold. Without a limit, Dialgem pages in another way. */
const PAGE_SIZE = '100';

/** The agent itself is its draft, and published copies count from 1. */
const DRAFT_VERSION = 0;

export function dialgemPlatform(connection: Connection): Platform {
  return {
    vendor: connection.access.vendor,
    listAgents: () =>
      get(connection, '/v1/agents', { take: (reply) => asRecords(reply).map(listed) }),
    readAgent: ({ id }, version) => readAgent(connection, id, version),
    listCalls: (agentId, since) => listCalls(connection, agentId, since),
  };
}

function listed(agent: JsonRecord): ListedAgent {
  const kind = kindOfDialgemAgent(agent);
  return { id: idAt(agent, 'id'), name: textOf(agent.name), ...(kind !== 'unknown' && { kind }) };
}

async function readAgent(
  connection: Connection,
  id: string,
  wanted = 'latest',
): Promise<RemoteAgent> {
  const version = await versionNumber(connection, id, wanted);
  const isDraft = version === DRAFT_VERSION;
  const { agent, functions } = await (isDraft
    ? readDraft(connection, id)
    : readPublished(connection, id, version));
  return {
    id,
    name: textOf(agent.name),
    kind: kindOfDialgemAgent(agent),
    version,
    isDraft,
    use: isDraft ? 'live for unpinned calls' : undefined,
    exported: dialgemExport({ ...agent, id }, functions),
  };
}

async function versionNumber(connection: Connection, id: string, wanted: string): Promise<number> {
  if (wanted === 'latest') {
    return DRAFT_VERSION;
  }
  if (/^\d+$/.test(wanted)) {
    return Number(wanted);
  }
  if (wanted !== 'latest_published') {
    const message = `Dialgem has no tags, so ${quote(wanted)} names no version. Give a number or latest_published.`;
    throw new PlatformError('request', message);
  }
  // The list pages backwards, so its first page has the newest.
  const numbers = await get(connection, `${pathOf(id)}/versions`, {
    subject: subjectOf('agent', id),
    take: (reply) =>
      asRecords(asRecord(reply).versions).flatMap(({ version }) => numberOf(version) ?? []),
  });
  if (numbers.length === 0) {
    throw new PlatformError('missing', `The agent ${quote(id)} has never been published.`);
  }
  return Math.max(...numbers);
}

async function readDraft(connection: Connection, id: string) {
  const subject = subjectOf('agent', id);
  const agent = await get(connection, pathOf(id), { subject, take: asRecord });
  const functions = await get(connection, `${pathOf(id)}/functions`, {
    subject: `functions for ${subject}`,
    take: asRecords,
  });
  return { agent, functions };
}

function readPublished(connection: Connection, id: string, version: number) {
  const take = (reply: JsonValue) => {
    const { config, functions } = asRecord(reply);
    return { agent: asRecord(config), functions: asRecords(functions) };
  };
  const subject = subjectOf('agent', id, version);
  return get(connection, `${pathOf(id)}/versions/${version}`, { subject, take });
}

function pathOf(id: string): string {
  return `/v1/agents/${encodeURIComponent(id)}`;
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
  return { id: idAt(row, 'id'), ...factsOf(row), read };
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
