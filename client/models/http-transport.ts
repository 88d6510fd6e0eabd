import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { Readable } from 'node:stream';
import type { Transport } from '../../core/remote/transport';

const STATUSES_WITHOUT_BODY = [204, 205, 304];

/**
 * The editor gives `fetch` and `http` alike its proxy and certificates. But it also resets the
 * timeouts of `fetch` to 300 s, which would cut a slow model short, and `http` has none.
 */
export const httpTransport: Transport = async (url, { method, headers, body, signal }) => {
  const message = await new Promise<IncomingMessage>((resolve, reject) => {
    const options = { method, headers: Object.fromEntries(headers), signal };
    const client = url.protocol === 'https:' ? https : http;
    client.request(url, options, resolve).on('error', reject).end(body);
  });
  const { statusCode: status = 0, headersDistinct } = message;
  const stream = Readable.toWeb(message) as ReadableStream<Uint8Array>;
  return new Response(STATUSES_WITHOUT_BODY.includes(status) ? null : stream, {
    status,
    headers: Object.entries(headersDistinct).map(([name, values = []]) => [
      name,
      values.join(', '),
    ]),
  });
};
