import * as vscode from 'vscode';
import { ModelError } from '../../core/remote/endpoint-failure';
import { endpointAddress, isAzure } from '../../core/remote/endpoint-url';
import type { ModelEndpoint } from '../../core/remote/model-endpoint';
import { fileModel, type ModelSource } from '../../core/remote/model-names';
import { readAgentDocument } from '../agent-documents';
import { askToPick, askToType } from '../ask';
import { agentFileInView } from '../current-agent';
import { withoutIcons } from '../foreign-text';
import { openDocumentAt } from '../workspace-files';
import { FILE_MODEL_LABEL, type EndpointChoice } from './choice';
import { offerAfter, PICKER_TITLE, tryPort, whileBusy } from './picker-steps';
import { presetAt } from './presets';
import type { SavedEndpoints } from './saved-endpoints';

/** Leads from a base URL to a key and a model that answers. Saves the key, not the choice. */
export async function connectEndpoint(
  baseUrl: string,
  saved: SavedEndpoints,
): Promise<EndpointChoice | undefined> {
  let key = await saved.keyFor(baseUrl);
  if (!key && (isAzure(baseUrl) || presetAt(baseUrl)?.needsKey)) {
    key = await askForKey(baseUrl);
    if (!key) {
      return undefined;
    }
  }

  /** Repeats a step for as long as the endpoint blames the key and the user has another. */
  async function withWorkingKey<T>(step: (endpoint: ModelEndpoint) => Promise<T>) {
    for (;;) {
      const result = await step(saved.openWith(baseUrl, key));
      if (!(result instanceof ModelError && result.refusal?.blamesKey)) {
        return result;
      }
      key = await askForKey(baseUrl, key ? 'The endpoint refused the last key.' : undefined);
      if (!key) {
        return undefined;
      }
    }
  }

  for (;;) {
    const models = await withWorkingKey((endpoint) => listModels(endpoint, baseUrl));
    if (models instanceof Error) {
      if (await offerAfter(models, 'Try Again')) {
        continue;
      }
      return undefined;
    }
    const agent = visibleAgent();
    const picked = models && (await pickModelName(models, agent, baseUrl));
    if (!picked) {
      return undefined;
    }
    const result = await withWorkingKey((endpoint) => tryModel(endpoint, picked.name, agent));
    const outcome =
      result instanceof Error ? await offerAfter(result, 'Pick Again', 'Use Anyway') : result;
    if (outcome === undefined) {
      return undefined;
    }
    if (outcome !== 'Pick Again') {
      await saved.save(baseUrl, key);
      return { kind: 'endpoint', baseUrl, name: picked.name };
    }
  }
}

export async function askForKey(baseUrl: string, reason = ''): Promise<string | undefined> {
  const key = await askToType({
    title: `API Key for ${new URL(baseUrl).host}`,
    prompt:
      `${reason} Keys stay in the editor's secret storage and go only to their endpoint.`.trim(),
    password: true,
    validateInput: (text) =>
      /^[ -~]+$/.test(text.trim()) ? undefined : 'Paste the key, and nothing else.',
  });
  return key?.trim();
}

async function listModels(endpoint: ModelEndpoint, baseUrl: string) {
  // Azure lists the models that could be deployed, and answers only to a deployment's name.
  if (isAzure(baseUrl)) {
    return [];
  }
  const models = await whileBusy(`Asking ${endpointAddress(baseUrl)} for its models…`, (signal) =>
    endpoint.models(signal),
  );
  // An endpoint may chat without a list, and a key may be good for chat alone.
  const hasNoList = models instanceof ModelError && models.refusal && !models.refusal.blamesKey;
  return hasNoList ? [] : models;
}

async function pickModelName(
  models: readonly string[],
  agent: ModelSource | undefined,
  baseUrl: string,
): Promise<{ readonly name: string | undefined } | undefined> {
  const noun = isAzure(baseUrl) ? 'deployment' : 'model';
  const typeOne = { label: `$(edit) Enter a ${noun} name…`, alwaysShow: true };
  const items: (vscode.QuickPickItem & { name?: string })[] = [
    {
      label: `$(file-code) ${FILE_MODEL_LABEL}`,
      description: agent && withoutIcons(fileModel(agent) ?? ''),
    },
    { label: 'on this endpoint', kind: vscode.QuickPickItemKind.Separator },
    ...models.toSorted().map((name) => ({ label: withoutIcons(name), name })),
    { label: '', kind: vscode.QuickPickItemKind.Separator },
    typeOne,
  ];
  const title = `${PICKER_TITLE}: ${new URL(baseUrl).host}`;
  const item = await askToPick(items, {
    title,
    placeHolder: `Pick the ${noun} that answers for the agent`,
  });
  if (item !== typeOne) {
    return item && { name: item.name };
  }
  const name = await askToType({
    title,
    prompt: `The ${noun}'s name, as the endpoint spells it.`,
    validateInput: (text) => (text.trim() ? undefined : 'Enter a name.'),
  });
  return name === undefined ? undefined : { name: name.trim() };
}

async function tryModel(
  endpoint: ModelEndpoint,
  name: string | undefined,
  agent: ModelSource | undefined,
) {
  if (name) {
    return tryPort(endpoint.portForModel(name));
  }
  // With no file in sight, there is no model to try yet.
  return agent ? tryPort(endpoint.portForFile(agent)) : 'untested';
}

function visibleAgent(): ModelSource | undefined {
  const uri = agentFileInView();
  const document = uri && openDocumentAt(uri);
  return document && readAgentDocument(document).agent;
}
