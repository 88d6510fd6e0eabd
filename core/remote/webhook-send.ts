import { messageOf } from '../runtime/interruption';
import { rootCause, type Transport } from './transport';
import type { WebhookRequest } from './webhook-request';

export interface Attempt {
  readonly text: string;
  readonly successful: boolean;
}

const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_REDIRECTS = 5;

/** Far more than the model is given, since response variables are read from the whole body. */
const MAX_BODY_LENGTH = 5_000_000;

/** Sends a request once. Any failure is a result for the model; only `signal` makes it reject. */
export async function send(
  transport: Transport,
  request: WebhookRequest,
  timeoutMs: number,
  signal: AbortSignal,
): Promise<Attempt> {
  const timeout = AbortSignal.timeout(timeoutMs);
  try {
    return await followRedirects(transport, request, AbortSignal.any([signal, timeout]));
  } catch (error) {
    signal.throwIfAborted();
    const { host } = request.url;
    return timeout.aborted
      ? failure(`The request to ${host} timed out after ${timeoutMs} ms.`)
      : failure(`The request to ${host} failed: ${messageOf(rootCause(error))}`);
  }
}

async function followRedirects(
  transport: Transport,
  first: WebhookRequest,
  signal: AbortSignal,
): Promise<Attempt> {
  let request = first;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const { url, ...init } = request;
    const response = await transport(url, { ...init, redirect: 'manual', signal });
    const location = REDIRECTS.includes(response.status) && response.headers.get('Location');
    if (!location) {
      const text = await readBody(response);
      return response.ok
        ? { text, successful: true }
        : failure(`${url.host} answered with HTTP ${response.status}. ${text}`.trimEnd());
    }
    await response.body?.cancel();
    const target = new URL(location, url);
    // Consent covers one host, and was not given for sending the same data in the clear.
    if (target.host !== url.host || ![url.protocol, 'https:'].includes(target.protocol)) {
      return failure(`${url.host} redirected to ${target.origin}, which was not followed.`);
    }
    request = redirected(request, target, response.status);
  }
  return failure(`${first.url.host} redirected more than ${MAX_REDIRECTS} times.`);
}

/** As the Fetch standard has it, some redirects turn a request into a GET. */
function redirected(request: WebhookRequest, url: URL, status: number): WebhookRequest {
  if (status !== 303 && (status >= 307 || request.method !== 'POST')) {
    return { ...request, url };
  }
  const headers = new Headers(request.headers);
  headers.delete('Content-Type');
  return { url, method: 'GET', headers, body: undefined };
}

async function readBody(response: Response): Promise<string> {
  let text = '';
  for await (const piece of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    text += piece;
    if (text.length > MAX_BODY_LENGTH) {
      break;
    }
  }
  return text;
}

function failure(message: string): Attempt {
  return { text: `Error: ${message}`, successful: false };
}
