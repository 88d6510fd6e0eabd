import { baseUrlProblem, endpointAddress } from '../endpoint-url';
import { unlessBlank, type Environment } from '../environment';
import { PlatformError } from './platform';
import type { Vendor } from './vendors';

export function keyIn(environment: Environment, vendor: Vendor): string | undefined {
  return unlessBlank(environment[vendor.keyVariable]);
}

/** Where the vendor's key goes. Nothing but the environment moves it. */
export function addressIn(environment: Environment, vendor: Vendor): string {
  const url = unlessBlank(environment[vendor.urlVariable]) ?? vendor.defaultUrl;
  const problem = baseUrlProblem(url);
  if (problem) {
    throw new PlatformError('key', `Check ${vendor.urlVariable}. ${problem}`);
  }
  return endpointAddress(url);
}

/** Why no header can carry the key, if none can. It never quotes the key. */
export function keyProblem(key: string): string | undefined {
  return /^[!-~]*$/.test(key)
    ? undefined
    : 'The API key holds a space, a line break or a character that is not ASCII.';
}

/** The vendor to ask without being told: the only one with a key, or else the file's. */
export function likelyVendor(withKeys: readonly Vendor[], ofFile?: Vendor): Vendor | undefined {
  return withKeys.length === 1 ? withKeys[0] : ofFile;
}
