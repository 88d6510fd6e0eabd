import * as vscode from 'vscode';
import { baseUrlProblem } from '../../core/remote/endpoint-url';
import { isRecord } from '../../core/syntax/json-node';

/** Who answers for the agent. */
export type ModelChoice = { readonly kind: 'walk' } | EndpointChoice | EditorChoice;

export interface EndpointChoice {
  readonly kind: 'endpoint';
  readonly baseUrl: string;
  /** Absent for the file's model. */
  readonly name: string | undefined;
}

export interface EditorChoice {
  readonly kind: 'editor';
  readonly vendor: string;
  readonly name: string;
}

export interface ChoiceLabel {
  readonly kind: ModelChoice['kind'];
  readonly label: string;
  readonly detail: string;
}

export const MODEL_SETTING = 'agentJson.model';
export const FILE_MODEL_LABEL = "The file's model";

/** Reads the user's own value alone: a workspace must not decide where keys and prompts go. */
export function readChoice(): ModelChoice {
  const setting = vscode.workspace.getConfiguration().inspect(MODEL_SETTING)?.globalValue;
  const { baseUrl, vendor, name: given } = isRecord(setting) ? setting : {};
  const name = typeof given === 'string' && given !== '' ? given : undefined;
  if (typeof baseUrl === 'string') {
    return { kind: 'endpoint', baseUrl, name };
  }
  return typeof vendor === 'string' && name ? { kind: 'editor', vendor, name } : { kind: 'walk' };
}

export async function saveChoice({ kind, ...setting }: ModelChoice): Promise<void> {
  await vscode.workspace
    .getConfiguration()
    .update(
      MODEL_SETTING,
      kind === 'walk' ? undefined : setting,
      vscode.ConfigurationTarget.Global,
    );
}

export function labelOf(choice: ModelChoice): ChoiceLabel {
  switch (choice.kind) {
    case 'walk':
      return { kind: 'walk', label: 'Walk', detail: 'No model: you pick each move' };
    case 'editor':
      return { kind: 'editor', label: choice.name, detail: choice.vendor };
    case 'endpoint':
      return {
        kind: 'endpoint',
        label: choice.name ?? FILE_MODEL_LABEL,
        detail: baseUrlProblem(choice.baseUrl) ? 'Invalid base URL' : new URL(choice.baseUrl).host,
      };
  }
}
