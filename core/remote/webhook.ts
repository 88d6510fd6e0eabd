import { MAX_RETRIES, MAX_TIMEOUT_MS } from '../dialects/value-limits';
import type { ToolInvocation, ToolPort } from '../runtime/tools/tool-port';
import type { Clock } from '../runtime/variables/variables';
import { sleep } from './sleep';
import type { Transport } from './transport';
import { buildRequest, signature } from './webhook-request';
import { send } from './webhook-send';

export interface WebhookOptions {
  /** Asked before every call, with the host and port as they stand once variables are filled. */
  readonly consent: (host: string, invocation: ToolInvocation) => boolean | Promise<boolean>;
  /** The key that the tool's server checks signatures with. Never the model's key. */
  readonly signingKey?: string;
  /** For signatures, which a server accepts for only a few minutes. */
  readonly clock?: Clock;
  readonly wait?: (milliseconds: number, signal: AbortSignal) => Promise<void>;
  readonly fetch?: Transport;
}

/** The platform documents that the wait doubles, but not where that starts. */
const FIRST_BACKOFF_MS = 500;

/** Calls a custom tool's URL as the platform does. Without consent it leaves the call to others. */
export function webhookPort({
  consent,
  signingKey,
  clock = Date.now,
  wait = sleep,
  fetch: transport = fetch,
}: WebhookOptions): ToolPort {
  return async (invocation, signal) => {
    const { effect } = invocation.tool;
    if (effect.kind !== 'request') {
      return undefined;
    }
    const request = buildRequest(invocation, effect.request);
    if ('reason' in request) {
      const text = `Error: The tool was not run. ${request.reason}`;
      return { text, successful: false, source: 'not-run' };
    }
    if (!(await consent(request.url.host, invocation))) {
      return undefined;
    }
    invocation.onSend(request.url.host);
    const retries = Math.min(effect.request.retries, MAX_RETRIES);
    const timeoutMs = Math.min(Math.max(Math.round(effect.request.timeoutMs), 1), MAX_TIMEOUT_MS);
    for (let retry = 0; ; retry++) {
      if (signingKey) {
        const value = await signature(request.body ?? '', signingKey, clock());
        request.headers.set(invocation.dialect.signatureHeader, value);
      }
      const attempt = await send(transport, request, timeoutMs, signal);
      if (attempt.successful || retry >= retries) {
        return { ...attempt, source: 'live' };
      }
      await wait(FIRST_BACKOFF_MS * 2 ** retry, signal);
    }
  };
}
