import { prepareRename, renameSymbol } from '../../core/features/rename/rename';

/** A rename from the cursor, within the agent's file. */
export function rename(file, offset, newName) {
  const target = prepareRename(file, offset);
  return !target || target.reason ? target : renameSymbol(file, file.agent, target, newName);
}
