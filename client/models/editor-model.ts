import * as vscode from 'vscode';
import { acceptableRequest } from '../../core/remote/acceptable-request';
import { withinDeadlines, type ReplyWatch } from '../../core/remote/deadlines';
import { messageOf } from '../../core/runtime/interruption';
import { parseRoundedRecord } from '../../core/runtime/tools/json-text';
import type {
  ModelCall,
  ModelMessage,
  ModelPort,
  ModelReply,
  ModelRequest,
} from '../../core/runtime/replies/model-port';
import { writeJson } from '../../core/syntax/exact-json';
import type { EditorChoice } from './choice';
import { ALLOW_MORE_TIME, timeoutSeconds } from './timeout';

const JUSTIFICATION = 'Agent JSON lets the model answer as the voice agent that you are testing.';
const NO_SYSTEM_ROLE =
  "The editor's models take no system message, so the prompt went as the first user message.";

/** Forks of VS Code may lack the API, or have one that fails. Either way they offer no models. */
export async function editorModels(
  selector?: vscode.LanguageModelChatSelector,
): Promise<vscode.LanguageModelChat[]> {
  try {
    return await vscode.lm.selectChatModels(selector);
  } catch {
    return [];
  }
}

/** A model of the editor's own, such as one of Copilot's. */
export function editorPort({ vendor, name }: EditorChoice): ModelPort {
  return {
    async reply(request, options) {
      const [model] = await editorModels({ vendor, id: name });
      if (!model) {
        throw new Error(
          `The editor does not offer the model ${name} from ${vendor}. Sign in to it, or pick ` +
            'another with "Agent JSON: Select Model".',
        );
      }
      const limit = { who: model.name, seconds: timeoutSeconds(), wayOut: ALLOW_MORE_TIME };
      return withinDeadlines(limit, options, async (watch) => {
        const cancellation = new vscode.CancellationTokenSource();
        const cancel = () => cancellation.cancel();
        watch.signal.addEventListener('abort', cancel);
        try {
          return await ask(model, acceptableRequest(request), watch, cancellation.token);
        } catch (error) {
          throw new Error(explain(error, model), { cause: error });
        } finally {
          watch.signal.removeEventListener('abort', cancel);
          cancellation.dispose();
        }
      });
    },
  };
}

async function ask(
  model: vscode.LanguageModelChat,
  { system, messages, tools, temperature, mustCall }: ModelRequest,
  watch: ReplyWatch,
  token: vscode.CancellationToken,
): Promise<ModelReply> {
  watch.asked('streamed');
  const response = await model.sendRequest(
    [vscode.LanguageModelChatMessage.User(system), ...messages.map(editorMessage)],
    {
      justification: JUSTIFICATION,
      modelOptions: { temperature },
      toolMode: mustCall ? vscode.LanguageModelChatToolMode.Required : undefined,
      tools: tools.map(({ parameters, ...tool }) => ({
        ...tool,
        inputSchema: parseRoundedRecord(writeJson(parameters)),
      })),
    },
    token,
  );
  let text = '';
  const calls: ModelCall[] = [];
  for await (const part of response.stream) {
    watch.heard();
    if (part instanceof vscode.LanguageModelTextPart) {
      text += part.value;
      watch.text(part.value);
    } else if (part instanceof vscode.LanguageModelToolCallPart) {
      calls.push({ id: part.callId, name: part.name, arguments: JSON.stringify(part.input) });
    }
  }
  return { text, calls, model: model.name, notes: [NO_SYSTEM_ROLE] };
}

function editorMessage(message: ModelMessage): vscode.LanguageModelChatMessage {
  const text = new vscode.LanguageModelTextPart(message.text);
  switch (message.role) {
    case 'user':
      return vscode.LanguageModelChatMessage.User([text]);
    case 'tool':
      return vscode.LanguageModelChatMessage.User([
        new vscode.LanguageModelToolResultPart(message.callId, [text]),
      ]);
    case 'assistant': {
      const calls = message.calls.map(
        (call) =>
          new vscode.LanguageModelToolCallPart(
            call.id,
            call.name,
            parseRoundedRecord(call.arguments) ?? {},
          ),
      );
      return vscode.LanguageModelChatMessage.Assistant(message.text ? [text, ...calls] : calls);
    }
  }
}

function explain(error: unknown, { name }: vscode.LanguageModelChat): string {
  const said = messageOf(error);
  switch (error instanceof vscode.LanguageModelError ? error.code : undefined) {
    case 'NoPermissions':
      return `Agent JSON may not use ${name}. Allow it when the editor asks, or in the Accounts menu.`;
    case 'Blocked':
      return `${name} is over its quota or rate limit. It said: ${said}`;
    default:
      return `${name} failed while answering. It said: ${said}`;
  }
}
