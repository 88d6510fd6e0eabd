import * as vscode from 'vscode';
import { DEFAULT_TIMEOUT_SECONDS, isTimeout } from '../../core/remote/deadlines';

const TIMEOUT_SETTING = 'agentJson.modelTimeout';

export const ALLOW_MORE_TIME = `If the model is only slow, raise the setting ${TIMEOUT_SETTING}.`;

export function timeoutSeconds(): number {
  const seconds = vscode.workspace.getConfiguration().get(TIMEOUT_SETTING);
  return isTimeout(seconds) ? seconds : DEFAULT_TIMEOUT_SECONDS;
}
