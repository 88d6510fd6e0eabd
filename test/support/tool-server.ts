import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/**
 * A tool's server on a loopback port, closed with the test. It gives the answers in order, then
 * `{}`. An answer is `{ status, headers, body }`, or a function that is handed the response.
 */
export async function startToolServer(...answers) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    requests.push({ method, url, headers, body: await text(request) });
    const answer = answers.shift() ?? {};
    if (typeof answer === 'function') {
      answer(response);
    } else {
      response.writeHead(answer.status ?? 200, answer.headers).end(answer.body ?? '{}');
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const host = `127.0.0.1:${server.address().port}`;
  return { host, url: `http://${host}`, requests };
}
