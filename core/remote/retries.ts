import { inSeconds, type ReplyWatch } from './deadlines';
import { EndpointRefusal } from './endpoint-failure';

// The numbers and the statuses are those of OpenAI's SDK. Its own retries would do, but they tell
// nobody of the wait and cannot be stopped during it.
const MAX_RETRIES = 2;
const FIRST_BACKOFF_MS = 500;
const JITTER = 0.25;
const PASSING_STATUSES = [408, 409, 429];

/** Repeats a request that failed, as often as `retriesFor` allows for that failure. */
export async function withRetries<T>(
  address: string,
  watch: ReplyWatch,
  attempt: () => Promise<T>,
  retriesFor = usualRetries,
): Promise<T> {
  for (let retry = 1; ; retry++) {
    try {
      return await attempt();
    } catch (error) {
      const retries = retriesFor(error);
      const refusal = error instanceof EndpointRefusal ? error : undefined;
      const delayMs = refusal?.retryAfterMs ?? backoffMs(retry);
      if (retry > retries || delayMs >= watch.remainingMs) {
        throw error;
      }
      const cause = refusal?.status === 429 ? 'is over its rate limit' : 'could not answer';
      const plan = `Retry ${retry} of ${retries} in ${inSeconds(delayMs)}.`;
      await watch.pause(delayMs, `${address} ${cause}${refusal?.http ?? ''}. ${plan}`);
    }
  }
}

/** Only for a request that was refused, and for a reason that may pass. */
export function usualRetries(error: unknown): number {
  return error instanceof EndpointRefusal && mayPass(error) ? MAX_RETRIES : 0;
}

/** An error inside a reply has no status, and is not retried: some of its text may be on screen. */
function mayPass({ status, code, headers }: EndpointRefusal): boolean {
  if (status === undefined || code === 'insufficient_quota') {
    return false;
  }
  const advice = headers.get('x-should-retry');
  if (advice === 'true' || advice === 'false') {
    return advice === 'true';
  }
  return status >= 500 || PASSING_STATUSES.includes(status);
}

function backoffMs(retry: number): number {
  return FIRST_BACKOFF_MS * 2 ** (retry - 1) * (1 - Math.random() * JITTER);
}
