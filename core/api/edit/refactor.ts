import { readAgentFile } from '../../dialects/agent-file';
import { isBlocked, replaceString } from '../../edits/change';
import { stringAtPath } from '../../edits/paths';
import { toEdits } from '../../edits/to-edits';
import { outerDifference } from '../../features/prompts/differences';
import { WOULD_OVERWRITE } from '../../features/refactors/obstacles';
import type { Refactor } from '../../features/refactors/refactors';
import { applyEdits } from '../../syntax/text-edit';
import { FileError, type Files } from '../files';
import { editAgent, type Edited, type EditOptions } from './edit-agent';
import { ACTIONS, type Action } from './refactor-actions';
import { Request, type RefactorArguments } from './refactor-request';

/** Makes one of the editor's refactors, from names in place of a cursor. Rejects with a `FileError`. */
export function refactorAgent(
  files: Files,
  path: string,
  action: Action,
  given: RefactorArguments,
  options?: EditOptions,
): Promise<Edited> {
  return editAgent(
    files,
    path,
    (target) => {
      const request = new Request(target, action, given);
      const refactor = ACTIONS[action](request);
      const blank = refactor.focus?.length ? request.optional('text') : undefined;
      request.refuseUnread();
      if (isBlocked(refactor.changes)) {
        throw new FileError(path, WOULD_OVERWRITE);
      }
      const { text } = target.file.tree;
      const changed = applyEdits(text, toEdits(text, target.agent.node, refactor.changes));
      const filled = blank === undefined ? changed : withBlankFilled(changed, refactor, blank);
      return {
        summary: refactor.outcome ?? `Done: ${refactor.title}.`,
        edits: outerDifference(text, filled),
      };
    },
    options,
  );
}

/** Types the text where the editor would put the cursor. */
function withBlankFilled(text: string, { focus = [] }: Refactor, value: string): string {
  const { agent } = readAgentFile(text);
  if (!agent) {
    return text;
  }
  const blanks = focus.flatMap((path) => stringAtPath(agent, path) ?? []);
  const changes = blanks.flatMap((blank) => replaceString(blank, value));
  return applyEdits(text, toEdits(text, agent.node, changes));
}
