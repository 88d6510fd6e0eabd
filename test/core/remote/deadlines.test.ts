import { afterEach, describe, expect, test, vi } from 'vitest';
import { withinDeadlines } from '../../../core/remote/deadlines';
import { scripted } from './endpoint';

const never = () => new Promise(() => undefined);

describe('on a made-up clock', () => {
  afterEach(() => vi.useRealTimers());

  /** Work that ignores its signal, and what the user has been told of it. */
  function watched(seconds = 600) {
    vi.useFakeTimers();
    const told = [];
    const stop = new AbortController();
    const options = {
      signal: stop.signal,
      onWait: (reason) => told.push(reason),
      onText: (piece) => told.push(piece),
    };
    let watch;
    withinDeadlines({ who: 'M', seconds, wayOut: 'Allow more.' }, options, (given) => {
      watch = given;
      return never();
    }).catch((error) => told.push(error.message));
    const after = async (passed) => {
      await vi.advanceTimersByTimeAsync(passed * 1000);
      return told.splice(0);
    };
    return { watch, after, stop };
  }

  test('tells of a silence, and gives up on it at half the time', async () => {
    const { watch, after } = watched();
    watch.asked('streamed');
    expect(await after(9)).toEqual([]);
    expect(await after(290)).toEqual(['Waiting for M to answer, for up to 300 s.']);
    expect(await after(1)).toEqual([
      undefined,
      'M did not begin to answer within 300 s. Allow more.',
    ]);
    watch.heard();
    watch.text('Too late');
    expect(await after(600)).toEqual([]);
  });

  test('times each silence anew, and the reply as a whole', async () => {
    const { watch, after } = watched();
    const stalled = 'The reply from M stalled. Waiting for more, for up to 300 s.';
    watch.heard();
    expect(await after(290)).toEqual([stalled]);
    watch.heard();
    expect(await after(290)).toEqual([undefined, stalled]);
    watch.heard();
    expect((await after(20)).at(-1)).toBe('M had not finished its reply after 600 s. Allow more.');
  });

  test('gives a reply that comes whole all the time', async () => {
    const { watch, after } = watched();
    watch.asked('whole');
    expect(await after(599)).toEqual(['Waiting for M to answer, for up to 600 s.']);
    expect(await after(1)).toContain('M did not answer within 600 s. Allow more.');
  });

  test('counts no pause as a silence', async () => {
    const { watch, after } = watched();
    watch.asked('streamed');
    void watch.pause(400_000, 'Retry soon.');
    expect(await after(400)).toEqual(['Retry soon.']);
  });

  test('takes a time too long for a timer, and leaves no timer after Stop', async () => {
    const { watch, after, stop } = watched(1e12);
    watch.asked('streamed');
    expect(await after(1)).toEqual([]);
    stop.abort(new Error('Stop'));
    expect(await after(0)).toEqual(['Stop']);
    expect(vi.getTimerCount()).toBe(0);
  });
});

test.each([
  [never, 'URL did not begin to answer within 1 s.'],
  [
    () => ({ text: 'Half a', breaks: 'hang' }),
    'The reply from URL stalled: nothing more came for 1 s.',
  ],
  [() => ({ text: 'On ', breaks: 'endless' }), 'URL had not finished its reply after 2 s.'],
])('names the deadline that endpoint %# misses', async (script, cause) => {
  const { server, failure } = await scripted(script, { timeout: 2 });
  expect(await failure()).toBe(`${cause} Allow more.`);
  expect(server.requests).toHaveLength(1);
});
