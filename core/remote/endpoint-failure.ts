import { readJson } from '../runtime/tools/json-text';
import { isList, isRecord } from '../syntax/json-node';
import { shorten } from '../syntax/wording';
import { endpointAddress } from './endpoint-url';
import { rootCause, type EndpointAccess } from './transport';

/** How the user changes a setting, which differs between the editor and the terminal. */
export interface WaysOut {
  readonly key: string;
  readonly model: string;
  readonly timeout: string;
}

/** A failure whose message is already fit for the user. */
export class ModelError extends Error {
  constructor(
    message: string,
    /** Present if the endpoint said no. Its own words are left out, as they may hold the key. */
    readonly refusal?: { readonly blamesKey: boolean },
  ) {
    super(message);
  }
}

/** The endpoint said no: with an HTTP status, or with an error inside a reply. */
export class EndpointRefusal extends Error {
  /** The field of the request that it blames. */
  readonly param: string;
  readonly code: string;

  constructor(
    readonly status: number | undefined,
    body: unknown,
    readonly headers = new Headers(),
  ) {
    const { message, param, code } = complaintIn(body);
    super(message);
    this.param = param;
    this.code = code;
  }

  /** How long it asks us to wait. `Retry-After` holds seconds or a date. */
  get retryAfterMs(): number | undefined {
    const after = this.headers.get('retry-after') ?? '';
    const readings = [
      parseFloat(this.headers.get('retry-after-ms') ?? ''),
      parseFloat(after) * 1000,
      Date.parse(after) - Date.now(),
    ];
    const milliseconds = readings.find(Number.isFinite);
    return milliseconds === undefined ? undefined : Math.max(milliseconds, 0);
  }

  /** The status as an aside in a sentence. */
  get http(): string {
    return this.status === undefined ? '' : ` (HTTP ${this.status})`;
  }

  /** Gemini refuses a key with 400. */
  get blamesKey(): boolean {
    return this.status === 401 || (this.status === 400 && /api.key/i.test(this.message));
  }

  get blamesModel(): boolean {
    const isUnknown = /not.?found|not exist|unknown model|invalid model|not a valid model/i;
    const words = `${this.code} ${this.message}`;
    return (
      /model|deployment/i.test(words) &&
      (this.status === 404 || (this.status === 400 && isUnknown.test(words)))
    );
  }
}

/** The reply began, but did not arrive whole. */
export class BrokenReply extends Error {
  constructor(cause?: unknown) {
    super('Broken reply', { cause });
  }
}

/** The reply has grown longer than any that a model ends by itself. */
export class EndlessReply extends Error {}

const MAX_EXCERPT_LENGTH = 400;

const CUT_CODES = ['ECONNRESET', 'UND_ERR_SOCKET'];

const CONNECTION_CAUSES = new Map([
  ['ECONNREFUSED', 'the connection was refused. Is the server running?'],
  ['ENOTFOUND', 'the host name is unknown. Check the base URL and your network.'],
  ['EAI_AGAIN', 'the host name could not be looked up. Check your network.'],
  ['ETIMEDOUT', 'the host did not accept the connection in time.'],
  ['UND_ERR_CONNECT_TIMEOUT', 'the host did not accept the connection in time.'],
  ...CUT_CODES.map((code) => [code, 'the server closed the connection.'] as const),
  ['EPROTO', 'no secure connection could be made. If it does not speak HTTPS, try http://.'],
  ['ERR_SSL_WRONG_VERSION_NUMBER', 'it does not speak HTTPS. Try http://.'],
]);

/** Names the cause and the way out. The result has no `cause`, which could hold the key. */
export function explain(error: unknown, access: EndpointAccess, waysOut: WaysOut): ModelError {
  if (error instanceof ModelError) {
    return error;
  }
  const address = endpointAddress(access.baseUrl);
  const refusal = refusalIn(error);
  if (refusal) {
    const said = excerpt(refusal.message, access.key);
    const summary = `${address} ${describeRefusal(refusal, access, waysOut)}`;
    const { blamesKey } = refusal;
    return new ModelError(said ? `${summary} It said: ${said}` : summary, { blamesKey });
  }
  if (error instanceof EndlessReply) {
    return new ModelError(`The reply from ${address} did not end: ${error.message}`);
  }
  if (error instanceof BrokenReply) {
    return new ModelError(
      error.cause instanceof SyntaxError
        ? `${address} sent a broken reply that is not Chat Completions JSON. Check the base URL.`
        : `The reply from ${address} broke off: the stream ended early. Try again.`,
    );
  }
  return new ModelError(describeNoConnection(error, access));
}

export function describeNoConnection(error: unknown, { baseUrl, key }: EndpointAccess): string {
  const cause = rootCause(error);
  const known = isRecord(cause) ? CONNECTION_CAUSES.get(asText(cause.code)) : undefined;
  const reason = known ?? excerpt(cause instanceof Error ? cause.message : asText(cause), key);
  return `Could not connect to ${endpointAddress(baseUrl)}: ${reason}`;
}

/** Whether the other side hung up before its reply was whole. */
export function wasCut(error: unknown): boolean {
  const cause = rootCause(error);
  return (
    error instanceof BrokenReply || (isRecord(cause) && CUT_CODES.includes(asText(cause.code)))
  );
}

export async function unlessRefused(response: Response): Promise<Response> {
  if (response.ok) {
    return response;
  }
  // The status is the news, even if the body breaks off.
  const text = await response.text().catch(() => '');
  throw new EndpointRefusal(response.status, jsonOrText(text), response.headers);
}

export function refusalIn(error: unknown): EndpointRefusal | undefined {
  const cause = rootCause(error);
  return cause instanceof EndpointRefusal ? cause : undefined;
}

export function jsonOrText(text: string): unknown {
  const json = readJson(text);
  return 'value' in json ? json.value : text;
}

/** What any endpoint means by a status, where nothing more is known of the refusal. */
export function describeStatus({ status, http, retryAfterMs }: EndpointRefusal): string {
  if (status === 403) {
    return `denied access${http}. Check what the API key may use.`;
  }
  if (status === 429) {
    const when = retryAfterMs ? `in ${Math.ceil(retryAfterMs / 1000)} s` : 'shortly';
    return `is over its rate limit${http}. Try again ${when}.`;
  }
  if (status === undefined || status >= 500) {
    return `failed while answering${http}.`;
  }
  return status < 400
    ? `redirects elsewhere${http}, and redirects are not followed. Use the final URL.`
    : `refused the request${http}.`;
}

function describeRefusal(
  refusal: EndpointRefusal,
  { key }: EndpointAccess,
  waysOut: WaysOut,
): string {
  const { status, http, message, code } = refusal;
  if (refusal.blamesKey) {
    return `${key ? 'refused the API key' : 'needs an API key'}${http}. ${waysOut.key}`;
  }
  if (status === 403) {
    return describeStatus(refusal);
  }
  if (refusal.blamesModel) {
    return `does not have this model${http}. ${waysOut.model}`;
  }
  if (status === 404 || status === 405) {
    return `was not found${http}. Check the model and the base URL, which usually ends in /v1.`;
  }
  if (code === 'insufficient_quota') {
    return `has no quota left for this API key${http}. Check the account's billing.`;
  }
  if (status === 429) {
    return describeStatus(refusal);
  }
  if (message.includes('--jinja')) {
    return `takes no tools${http}. Start llama-server with --jinja.`;
  }
  if (/context.(length|size|window)|no user query found/i.test(`${code} ${message}`)) {
    return `could not fit the conversation in the model's context${http}. Give the model a larger context.`;
  }
  if (refusal.param === 'tools' && code === 'array_above_max_length') {
    return `takes fewer tools than this state offers${http}. Each edge counts as a tool.`;
  }
  return describeStatus(refusal);
}

/** OpenRouter says only "Provider returned error", and quotes the provider in `metadata.raw`. */
function complaintIn(body: unknown): { message: string; param: string; code: string } {
  const error = innermostError(body);
  const {
    message,
    detail,
    err_msg: dialgems,
    param,
    code,
    metadata,
  } = isRecord(error) ? error : {};
  const own = {
    message: asText(message ?? detail ?? dialgems ?? error),
    param: asText(param),
    code: asText(code),
  };
  const raw = isRecord(metadata) ? metadata.raw : undefined;
  if (!raw) {
    return own;
  }
  const quoted = complaintIn(typeof raw === 'string' ? jsonOrText(raw) : raw);
  return {
    message: `${own.message}: ${quoted.message}`,
    param: quoted.param || own.param,
    code: quoted.code || own.code,
  };
}

/** Bodies come as `{error: {…}}`, `{error: "…"}`, `[{error: {…}}]` or bare. */
function innermostError(body: unknown): unknown {
  const first = isList(body) ? body[0] : body;
  return isRecord(first) ? (first.error ?? first) : first;
}

function asText(value: unknown): string {
  if (value === undefined || value === null) {
    return '';
  }
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Another program's words as one short line, without the key. A web page says nothing of use. */
export function excerpt(text: string, key: string | undefined): string {
  if (/^\s*<(!doctype|html)/i.test(text)) {
    return '';
  }
  const line = (key ? text.replaceAll(key, '[key]') : text).replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return shorten(line, MAX_EXCERPT_LENGTH);
}
