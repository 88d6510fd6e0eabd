import { CONFIG_FILE_NAME } from '../../config/config';
import { pathFrom } from '../../config/config-finder';
import { readAgentFile, soundAgentOf } from '../../dialects/agent-file';
import { withInputs } from '../../features/inputs/declare-inputs';
import { undeclaredInputs } from '../../rules/variables/undeclared-variable';
import { quoteList } from '../../syntax/wording';
import { isTestFileName } from '../../testfiles/file-names';
import { Configs } from '../configs';
import type { Failure } from '../failure';
import type { Files } from '../files';
import { placeForNew } from '../nearest-file';
import type { CheckedFile } from './outcome';

/** Writes each agent's inputs into its config, and says what it wrote. Rejects with a `FileError`. */
export async function declareInputs(
  files: Files,
  checked: readonly CheckedFile[],
): Promise<Failure[]> {
  // All configs are found before one is made, which could otherwise come between.
  const configs = new Configs(files);
  const texts = new Map<string, string>();
  const notes: Failure[] = [];
  for (const { path, text } of checked.filter((each) => !isTestFileName(each.path))) {
    const agent = soundAgentOf(readAgentFile(text));
    const { config, source } = await configs.of(path);
    const names = 'reason' in agent ? [] : [...undeclaredInputs({ agent, config }).keys()];
    if (names.length > 0 && !source?.problems.length) {
      const file = files.uriOf(path);
      const uri = source?.uri ?? placeForNew(file, CONFIG_FILE_NAME, [files.uriOf('.')]);
      const target = files.pathOf(uri);
      texts.set(target, withInputs(texts.get(target) ?? source?.text, pathFrom(uri, file), names));
      notes.push({ path, reason: `Declared ${quoteList(names)} in ${target}.` });
    }
  }
  for (const [path, text] of texts) {
    await files.write(path, text);
  }
  return notes;
}
