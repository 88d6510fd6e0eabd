import { describeProgress, type OnProgress } from '../../core/api/platform/two-at-once';
import { connect } from '../../core/remote/platforms/connect';
import type { Access } from '../../core/remote/platforms/connection';
import { PlatformError, type Platform } from '../../core/remote/platforms/platform';
import type { Vendor } from '../../core/remote/platforms/vendors';
import { withCancel } from '../progress';
import { httpTransport } from '../models/http-transport';
import type { Account } from './accounts';

/** A failure that another key would mend. */
export class RefusedKey extends Error {
  constructor(
    readonly vendor: Vendor,
    message: string,
  ) {
    super(message);
  }
}

/** Runs work against the platform, under a notification that can cancel it. */
export function withPlatform<Result>(
  account: Account,
  title: string,
  work: (platform: Platform, onProgress: OnProgress) => Promise<Result>,
): Promise<Result> {
  return withCancel(title, ({ signal, report }) => {
    let count = '';
    const onProgress: OnProgress = (progress) => {
      count = describeProgress(progress);
      report(count, progress.total ? progress.done / progress.total : undefined);
    };
    const onWait = (reason: string | undefined) => report(reason ?? count);
    return onAccount(account, { signal, onWait }, (platform) => work(platform, onProgress));
  });
}

export async function onAccount<Result>(
  account: Account,
  job: Pick<Access, 'signal' | 'onWait'>,
  work: (platform: Platform) => Promise<Result>,
): Promise<Result> {
  try {
    const keyAdvice = 'Enter another.';
    return await work(connect({ ...account, ...job, keyAdvice, fetch: httpTransport }));
  } catch (error) {
    const blamesKey = error instanceof PlatformError && error.fault === 'key';
    throw blamesKey ? new RefusedKey(account.vendor, error.message) : error;
  }
}
