import type { Client, Dispatcher } from 'undici';
import { rootCause, type Transport } from '../core/remote/transport';
import { messageOf } from '../core/runtime/interruption';

type Environment = NodeJS.ProcessEnv;

/** A proxy's `localhost` is not ours, and a local model must work with `HTTP_PROXY` set. */
const THIS_MACHINE = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

/** The callers have deadlines of their own. */
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };

/**
 * Dispatchers whose connections are still open, by proxy. Each serves one request at a time, so
 * that one can be destroyed without harm to another. An idle connection keeps no process running.
 */
const idle = new Map<string | undefined, Dispatcher[]>();

/** `fetch`, through the proxy that the environment names. undici loads with the first request. */
export const proxyFetch: Transport = async (url, request) => {
  const { fetch } = await import('undici');
  const proxy = proxyFor(url, process.env);
  const spare = idle.get(proxy?.href) ?? [];
  idle.set(proxy?.href, spare);
  const dispatcher = spare.pop() ?? (await dispatcherFor(proxy));
  const headers = Object.fromEntries(request.headers);
  try {
    const response = await fetch(url, { ...request, headers, dispatcher });
    const untilEnd = new TransformStream({ flush: () => void spare.push(dispatcher) });
    const body = response.body?.pipeThrough(untilEnd);
    return new Response(body, { status: response.status, headers: [...response.headers] });
  } catch (error) {
    // A tunnel that the proxy has yet to grant would outlive the request, and keep us running.
    await dispatcher.destroy();
    // With a cause, the proxy's failure would be taken for the host's.
    throw proxy ? new Error(`via the proxy ${proxy.host}, ${messageOf(rootCause(error))}`) : error;
  }
};

/** undici's EnvHttpProxyAgent prints a warning, and does not tell which way a request went. */
export function proxyFor(url: URL, environment: Environment): URL | undefined {
  const read = (name: string) =>
    (environment[name.toLowerCase()] ?? environment[name] ?? '').trim();
  const name = url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const value = read(name);
  const exceptions = read('NO_PROXY')
    .toLowerCase()
    .split(/[\s,]+/);
  if (!value || THIS_MACHINE.test(url.hostname) || exceptions.some((each) => covers(each, url))) {
    return undefined;
  }
  const address = value.includes('://') ? value : `http://${value}`;
  if (!/^https?:/i.test(address) || !URL.canParse(address)) {
    // The value may hold a password.
    throw new Error(`${name} is not the URL of an http or https proxy.`);
  }
  return new URL(address);
}

async function dispatcherFor(proxy: URL | undefined): Promise<Dispatcher> {
  const { Agent, Pool, ProxyAgent } = await import('undici');
  if (!proxy) {
    return new Agent(NO_TIMEOUTS);
  }
  return new ProxyAgent({
    uri: proxy.href,
    // Many proxies allow tunnels to port 443 alone, so plain HTTP goes without one.
    proxyTunnel: false,
    factory: (origin, options: Client.Options) => new Pool(origin, { ...options, ...NO_TIMEOUTS }),
  });
}

/** An entry of `NO_PROXY` is `*`, or a host with its subdomains and perhaps a port. */
function covers(entry: string, { hostname, port, protocol }: URL): boolean {
  const domain = entry.replace(/^\*?\./, '');
  const spellings = [hostname, `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`];
  return (
    entry === '*' || (domain !== '' && spellings.some((host) => `.${host}`.endsWith(`.${domain}`)))
  );
}
