/**
 * As much of `fetch` as we use. A host brings its own, since Node's knows no proxy and gives up
 * after 300 s of silence, whatever time the user has allowed.
 */
export type Transport = (url: URL, request: TransportRequest) => Promise<Response>;

export interface TransportRequest {
  readonly method: string;
  readonly headers: Headers;
  readonly body: string | undefined;
  readonly redirect: 'manual';
  readonly signal: AbortSignal;
}

/** `fetch` says only "fetch failed". The reason is its cause, or the first of several. */
export function rootCause(error: unknown): unknown {
  if (error instanceof AggregateError) {
    return rootCause(error.errors[0]);
  }
  return error instanceof Error && error.cause ? rootCause(error.cause) : error;
}

export interface EndpointAccess {
  readonly baseUrl: string;
  /** Local servers need none. */
  readonly key: string | undefined;
  readonly fetch: Transport;
}
