import { describeProgress, type OnProgress } from '../../core/api/platform/two-at-once';
import type { Agent } from '../../core/model/agent';
import { addressIn, keyIn, likelyVendor } from '../../core/remote/platforms/accounts';
import { connect } from '../../core/remote/platforms/connect';
import { PlatformError, type Platform } from '../../core/remote/platforms/platform';
import { VENDORS, type Vendor } from '../../core/remote/platforms/vendors';
import { UsageError } from '../failure';
import { interruptibly } from '../interruption';
import { proxyFetch } from '../proxy-fetch';
import { isProgressTerminal, printProblem, showStatus } from '../terminal';
import type { PlatformOptions } from './options';

interface Session extends PlatformOptions {
  /** The file that the work is about. Its format chooses between two keys. */
  readonly local?: Agent;
  /** Stands before the count of what is done. */
  readonly activity?: string;
  readonly whenStopped?: string;
}

const ITEMS_FOR_EACH_LOGGED_LINE = 100;

/** Runs work against the platform that the environment names, until Ctrl+C stops it. */
export async function withPlatform<Result>(
  { platform, local, activity = 'Working', whenStopped = 'Stopped.' }: Session,
  work: (platform: Platform, onProgress: OnProgress) => Promise<Result>,
): Promise<Result> {
  const { vendor, key } = chooseVendor(platform, local && VENDORS[local.dialect.id]);
  const onProgress: OnProgress = (progress) => {
    const line = `${activity}: ${describeProgress(progress)}`;
    showStatus(line);
    if (!isProgressTerminal && progress.done % ITEMS_FOR_EACH_LOGGED_LINE === 0) {
      printProblem(line);
    }
  };
  const connectUntil = (signal: AbortSignal): Platform =>
    connect({
      vendor,
      key,
      baseUrl: addressIn(process.env, vendor),
      keyAdvice: `Check ${vendor.keyVariable}.`,
      fetch: proxyFetch,
      signal,
      onWait: (reason) => {
        if (reason) {
          showStatus('');
          printProblem(reason);
        }
      },
    });
  try {
    const stopped = new UsageError(whenStopped);
    return await interruptibly((signal) => work(connectUntil(signal), onProgress), stopped);
  } catch (error) {
    throw error instanceof PlatformError ? new UsageError(error.message) : error;
  } finally {
    showStatus('');
  }
}

function chooseVendor(named: Vendor['id'] | undefined, ofFile: Vendor | undefined) {
  const all = Object.values(VENDORS);
  const withKeys = all.filter((each) => keyIn(process.env, each));
  const vendor = named ? VENDORS[named] : likelyVendor(withKeys, ofFile);
  if (!vendor && withKeys.length > 0) {
    throw new UsageError('The keys of both platforms are set. Choose one with --platform.');
  }
  const key = vendor && keyIn(process.env, vendor);
  if (!vendor || !key) {
    const variables = (vendor ? [vendor] : all).map(({ keyVariable }) => keyVariable);
    throw new UsageError(`No API key. Set ${variables.join(' or ')}.`);
  }
  return { vendor, key };
}
