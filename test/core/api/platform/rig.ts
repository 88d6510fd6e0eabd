import { httpTransport } from '../../../../client/models/http-transport';
import { connect } from '../../../../core/remote/platforms/connect';
import { VENDORS } from '../../../../core/remote/platforms/vendors';
import { KEY, startPlatform } from '../../../support/platform/server';

/** A fake, and a connection to it. `waits` gets what the user is told of each wait. */
export async function connected(name, account, options = {}) {
  const fake = await startPlatform(name, account);
  const waits: string[] = [];
  const access = {
    vendor: VENDORS[name],
    baseUrl: fake.url,
    key: KEY,
    keyAdvice: 'Check the key.',
    fetch: httpTransport,
    signal: new AbortController().signal,
    onWait: (reason) => reason && waits.push(reason),
    ...options,
  };
  return { fake, waits, access, platform: connect(access) };
}
