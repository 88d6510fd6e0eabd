/** Why the text cannot be an endpoint's base URL, if it cannot. It never quotes the text. */
export function baseUrlProblem(text: string): string | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    return 'The base URL must start with http:// or https://, as in http://localhost:8080/v1.';
  }
  const hasKey = [...url.searchParams.keys()].some((name) => /(key|token)$/i.test(name));
  if (url.username || url.password || hasKey) {
    return 'The base URL must not hold a user name, password or key. Give the key separately.';
  }
  return undefined;
}

/**
 * One spelling for each endpoint, fit to show and to store a key under. People often paste the
 * whole chat URL, so that ending goes, and so does the query.
 */
export function endpointAddress(baseUrl: string): string {
  const { origin, pathname } = new URL(baseUrl);
  const path = pathname.split('/').filter(Boolean).join('/');
  return `${origin}/${path}`.replace(/\/(chat\/completions)?$/, '');
}

/** Azure takes its key in a header of its own, and deployments in place of models. */
export function isAzure(baseUrl: string): boolean {
  const { hostname, pathname } = new URL(baseUrl);
  return hostname.endsWith('.azure.com') || pathname.startsWith('/openai/deployments/');
}
