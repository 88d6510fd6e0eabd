import * as vscode from 'vscode';
import type { ModelSource } from '../../core/remote/model-names';
import type { ModelPort } from '../../core/runtime/replies/model-port';
import { labelOf, MODEL_SETTING, readChoice, type ChoiceLabel, type ModelChoice } from './choice';
import { editorPort } from './editor-model';
import { pickModel } from './picker';
import { SavedEndpoints } from './saved-endpoints';

/** The user's choice of model, for every feature that runs an agent. */
export interface Models {
  readonly current: ChoiceLabel;
  readonly onDidChange: vscode.Event<void>;
  pick(): Promise<void>;
  /** Who answers for the agent under the current choice. Nobody does in Walk. */
  portFor(agent: ModelSource): ModelPort | undefined;
}

export function register(context: vscode.ExtensionContext): Models {
  const saved = new SavedEndpoints(context);
  const changed = new vscode.EventEmitter<void>();
  const pick = () => pickModel(saved);
  context.subscriptions.push(
    changed,
    vscode.commands.registerCommand('agentJson.selectModel', pick),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration(MODEL_SETTING)) {
        changed.fire();
      }
    }),
  );
  return {
    get current() {
      return labelOf(readChoice());
    },
    onDidChange: changed.event,
    pick,
    portFor: (agent) => portFor(readChoice(), agent, saved),
  };
}

function portFor(
  choice: ModelChoice,
  agent: ModelSource,
  saved: SavedEndpoints,
): ModelPort | undefined {
  switch (choice.kind) {
    case 'walk':
      return undefined;
    case 'editor':
      return editorPort(choice);
    case 'endpoint':
      return {
        async reply(request, options) {
          const endpoint = await saved.open(choice.baseUrl);
          const { name } = choice;
          const port = name ? endpoint.portForModel(name) : endpoint.portForFile(agent);
          return port.reply(request, options);
        },
      };
  }
}
