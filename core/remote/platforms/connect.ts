import { keyProblem } from './accounts';
import { Connection, type Access } from './connection';
import { dialgemPlatform } from './dialgem';
import { PlatformError, type Platform } from './platform';
import { retellPlatform } from './retell';

const PLATFORMS = { retell: retellPlatform, dialgem: dialgemPlatform };

/** Sends nothing until the platform is asked for something. */
export function connect(access: Access): Platform {
  const problem = keyProblem(access.key);
  if (problem) {
    throw new PlatformError('key', `${problem} ${access.keyAdvice}`);
  }
  return PLATFORMS[access.vendor.id](new Connection(access));
}
