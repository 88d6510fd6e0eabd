import { mkdirSync } from 'node:fs';
import { attempt } from './errors';

export function makeFolder(path: string): Promise<void> {
  return attempt('write', path, () => void mkdirSync(path, { recursive: true }));
}
