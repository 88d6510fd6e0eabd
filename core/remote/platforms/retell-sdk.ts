import type { APIPromise, ClientOptions, Retell } from 'retell-sdk';
import { EndpointRefusal } from '../endpoint-failure';
import { TIMEOUT_SECONDS, type Connection, type Read } from './connection';

/** As much of the SDK as reads. */
interface ReadApi {
  readonly agent: Pick<Retell['agent'], 'list' | 'retrieve'>;
  readonly chatAgent: Pick<Retell['chatAgent'], 'retrieve'>;
  readonly llm: Pick<Retell['llm'], 'retrieve'>;
  readonly conversationFlow: Pick<Retell['conversationFlow'], 'retrieve'>;
  readonly call: Pick<Retell['call'], 'list' | 'retrieve'>;
}

type SdkRequest = (api: ReadApi, options: { signal: AbortSignal }) => APIPromise<unknown>;

export type Ask = <Result>(
  read: Omit<Read<Result>, 'send'>,
  request: SdkRequest,
) => Promise<Result>;

/** The SDK builds each request, and loads with the first. */
export function askerOver(connection: Connection): Ask {
  return (read, request) =>
    connection.read({ ...read, send: (signal) => send(connection, request, signal) });
}

async function send(
  connection: Connection,
  request: SdkRequest,
  signal: AbortSignal,
): Promise<Response> {
  const { APIError, Retell: Client } = await import('retell-sdk');
  const { baseUrl, key } = connection.access;
  const client = new Client({
    apiKey: key,
    baseURL: baseUrl,
    fetch: fetchOver(connection, signal),
    // Its own retries tell nobody of the wait, and cannot be stopped during it.
    maxRetries: 0,
    timeout: TIMEOUT_SECONDS * 1000,
    // With RETELL_LOG set it would print past our mask, and into a report on stdout.
    logLevel: 'off',
  });
  try {
    // Its own parsing would round long numbers.
    return await request(client, { signal }).asResponse();
  } catch (error) {
    if (error instanceof APIError && typeof error.status === 'number') {
      throw new EndpointRefusal(error.status, error.error, error.headers as Headers);
    }
    throw error;
  }
}

function fetchOver(connection: Connection, signal: AbortSignal): ClientOptions['fetch'] {
  return (url, { method = 'GET', headers, body } = {}) =>
    connection.fetch(new URL(url instanceof Request ? url.url : url), {
      method,
      headers: new Headers(headers),
      body: typeof body === 'string' ? body : undefined,
      redirect: 'manual',
      signal,
    });
}
