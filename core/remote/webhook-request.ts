import type { ToolRequest } from '../model/tool';
import type { ToolInvocation } from '../runtime/tools/tool-port';
import { writeJson } from '../syntax/exact-json';
import { fillPlaceholders } from '../syntax/placeholders';
import type { Refusal } from '../syntax/refusal';
import { encode, fillUrl } from './webhook-url';

export interface WebhookRequest {
  readonly url: URL;
  readonly method: string;
  readonly headers: Headers;
  readonly body: string | undefined;
}

const METHODS_WITH_BODY = ['POST', 'PUT', 'PATCH'];
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** A line break would start another header, and HTTP has no room for text beyond Latin-1. */
const UNFIT_FOR_HEADER = /[^\t\x20-\x7e\xa0-\xff]+/g;

/** The request that the platform would make, unsigned, or why none can be made. */
export function buildRequest(
  { name, args, call, lookup }: ToolInvocation,
  { url: template, method, headers: declared, query, argumentsAtRoot }: ToolRequest,
): WebhookRequest | Refusal {
  const url = template ? fillUrl(template.value, lookup) : { reason: 'It has no URL.' };
  if ('reason' in url) {
    return url;
  }
  const parameters = query.map(
    (each) => `${encode(each.name.value)}=${encode(fillPlaceholders(each.value.value, lookup))}`,
  );
  url.search = [url.search, ...parameters].filter(Boolean).join('&');
  if (url.username || url.password) {
    return { reason: 'Its URL holds a user name or password. Use an Authorization header.' };
  }

  const hasBody = METHODS_WITH_BODY.includes(method);
  const headers = new Headers(hasBody ? { 'Content-Type': 'application/json' } : {});
  for (const header of declared) {
    if (!HEADER_NAME.test(header.name.value)) {
      return { reason: `"${header.name.value}" is not a valid header name.` };
    }
    const value = fillPlaceholders(header.value.value, lookup);
    headers.set(header.name.value, value.replace(UNFIT_FOR_HEADER, encode));
  }
  const body = hasBody ? writeJson(argumentsAtRoot ? args : { name, call, args }) : undefined;
  return { url, method, headers, body };
}

/** The value of the signature header, as `Retell.verify` checks it. */
export async function signature(body: string, key: string, now: number): Promise<string> {
  const encoder = new TextEncoder();
  const algorithm = { name: 'HMAC', hash: 'SHA-256' };
  const secret = await crypto.subtle.importKey('raw', encoder.encode(key), algorithm, false, [
    'sign',
  ]);
  const digest = await crypto.subtle.sign(algorithm, secret, encoder.encode(`${body}${now}`));
  const hex = Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0'));
  return `v=${now},d=${hex.join('')}`;
}
