import type { ReplyOptions } from '../../runtime/replies/model-port';
import type { JsonValue } from '../../syntax/json-node';
import { withinDeadlines } from '../deadlines';
import {
  BrokenReply,
  describeNoConnection,
  describeStatus,
  EndpointRefusal,
  excerpt,
  ModelError,
  wasCut,
} from '../endpoint-failure';
import { usualRetries, withRetries } from '../retries';
import type { EndpointAccess, Transport } from '../transport';
import { PlatformError } from './platform';
import { parseReply, UnexpectedReply } from './replies';
import type { Vendor } from './vendors';

/** For one job, which `signal` stops. */
export interface Access extends EndpointAccess, Pick<ReplyOptions, 'signal' | 'onWait'> {
  readonly vendor: Vendor;
  readonly key: string;
  /** How the user gives another key. */
  readonly keyAdvice: string;
  /** For one read, retries included. A silence may last half as long. */
  readonly timeoutSeconds?: number;
}

export interface Read<Result> {
  /** What is asked for, such as `agent "a1"`. Without it, a 404 is the base URL's fault. */
  readonly subject?: string;
  /** Rejects with an `EndpointRefusal` unless the status is a success. */
  readonly send: (signal: AbortSignal) => Promise<Response>;
  /** May throw an `UnexpectedReply`. */
  readonly take: (reply: JsonValue) => Result;
}

export const TIMEOUT_SECONDS = 120;

/** Neither platform publishes its rate limit, and a day's calls take many requests. */
const RATE_LIMIT_RETRIES = 5;
const CUT_RETRIES = 2;
const MISSING_STATUSES = [404, 422];

/** Retell takes the filters of these lists in a body. No other POST leaves. */
const SEARCHES = ['/v2/list-agents', '/v3/list-calls'];

/** The one way to a platform. It lets only reads pass, so any request is safe to repeat. */
export class Connection {
  constructor(readonly access: Access) {}

  readonly fetch: Transport = (url, request) => {
    const { baseUrl, fetch } = this.access;
    const isSearch = SEARCHES.some((path) => url.origin + url.pathname === baseUrl + path);
    const isRead = request.method === 'GET' || (request.method === 'POST' && isSearch);
    if (!isRead || !url.href.startsWith(`${baseUrl}/`)) {
      throw new Error(`${request.method} ${url.pathname} is no read of ours, so it was not sent.`);
    }
    return fetch(url, request);
  };

  async read<Result>({ subject, send, take }: Read<Result>): Promise<Result> {
    const { baseUrl, signal, timeoutSeconds: seconds = TIMEOUT_SECONDS } = this.access;
    const limit = { who: baseUrl, seconds, wayOut: 'Try again.' };
    try {
      const text = await withinDeadlines(limit, this.access, (watch) => {
        const attempt = async (): Promise<string> => {
          watch.asked('streamed');
          const response = await send(watch.signal);
          watch.heard();
          return response.text().catch((error: unknown) => {
            throw new BrokenReply(error);
          });
        };
        return withRetries(baseUrl, watch, attempt, retriesFor);
      });
      return take(parseReply(text));
    } catch (error) {
      signal.throwIfAborted();
      throw explain(error, this.access, subject);
    }
  }
}

function retriesFor(error: unknown): number {
  if (error instanceof EndpointRefusal) {
    return error.status === 429 ? RATE_LIMIT_RETRIES : usualRetries(error);
  }
  return wasCut(error) ? CUT_RETRIES : 0;
}

function explain(error: unknown, access: Access, subject: string | undefined): PlatformError {
  const { baseUrl, vendor } = access;
  if (error instanceof EndpointRefusal) {
    const { fault, message } = explainRefusal(error, access, subject);
    const said = excerpt(error.message, access.key);
    return new PlatformError(fault, said ? `${message} It said: ${said}` : message);
  }
  if (error instanceof UnexpectedReply) {
    const message = `${baseUrl} did not answer as ${vendor.label}'s API does: ${error.message}`;
    return new PlatformError('request', message);
  }
  if (error instanceof BrokenReply) {
    return new PlatformError('outage', `The reply from ${baseUrl} broke off. Try again.`);
  }
  const isDeadline = error instanceof ModelError;
  return new PlatformError(
    'outage',
    isDeadline ? error.message : describeNoConnection(error, access),
  );
}

function explainRefusal(
  refusal: EndpointRefusal,
  { baseUrl, vendor, keyAdvice }: Access,
  subject: string | undefined,
): Pick<PlatformError, 'fault' | 'message'> {
  const { status = 0, http } = refusal;
  if (status === 401) {
    return { fault: 'key', message: `${baseUrl} refused the API key${http}. ${keyAdvice}` };
  }
  if (subject !== undefined && MISSING_STATUSES.includes(status)) {
    return { fault: 'missing', message: `This ${vendor.label} account has no ${subject}${http}.` };
  }
  if (status === 404) {
    const message = `${baseUrl} is not ${vendor.label}'s API${http}. Check ${vendor.urlVariable}.`;
    return { fault: 'request', message };
  }
  const fault = usualRetries(refusal) > 0 ? 'outage' : 'request';
  return { fault, message: `${baseUrl} ${describeStatus(refusal)}` };
}
