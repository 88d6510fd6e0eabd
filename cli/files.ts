import type { Files } from '../core/api/files';
import { diskFiles } from '../disk/files';
import { secrets } from './terminal';

/** The disk. Each secret that is read from it is masked in all output from then on. */
export const files: Files = {
  ...diskFiles,
  read: (path) => diskFiles.read(path).then(withSecretsLearnt),
};

export function withSecretsLearnt(text: string): string {
  secrets.learn(text);
  return text;
}
