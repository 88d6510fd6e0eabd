import * as vscode from 'vscode';
import { baseUrlProblem, endpointAddress } from '../../core/remote/endpoint-url';
import { askToPick, askToType } from '../ask';
import { withoutIcons } from '../foreign-text';
import { labelOf, readChoice, saveChoice, type EditorChoice, type ModelChoice } from './choice';
import { askForKey, connectEndpoint } from './connect-endpoint';
import { editorModels, editorPort } from './editor-model';
import { offerAfter, PICKER_TITLE, tryPort } from './picker-steps';
import { AZURE_RESOURCE, AZURE_URL, presetAt, PRESETS } from './presets';
import type { SavedEndpoints } from './saved-endpoints';

interface Entry extends vscode.QuickPickItem {
  /** The remaining steps. They give no choice if the user leaves. */
  readonly choose?: () => Promise<ModelChoice | undefined>;
}

const STATUS_MILLISECONDS = 5000;

export async function pickModel(saved: SavedEndpoints): Promise<void> {
  const entry = await askToPick(entries(saved), {
    title: PICKER_TITLE,
    placeHolder: 'Pick who answers for the agent',
    matchOnDescription: true,
  });
  const choice = await entry?.choose?.();
  if (choice) {
    await saveChoice(choice);
    const { label, detail } = labelOf(choice);
    vscode.window.setStatusBarMessage(
      `$(check) ${withoutIcons(label)} (${detail})`,
      STATUS_MILLISECONDS,
    );
  }
}

async function entries(saved: SavedEndpoints): Promise<Entry[]> {
  const current = readChoice();
  const walk = labelOf({ kind: 'walk' });
  return [
    {
      label: walk.label,
      description: walk.detail,
      iconPath: icon('debug-step-over', current.kind === 'walk'),
      choose: () => Promise.resolve({ kind: 'walk' }),
    },
    separator('from the editor'),
    ...(await editorModels()).map((model) => editorEntry(model, current)),
    separator('endpoints'),
    ...endpointEntries(saved, current),
    separator(''),
    ...(saved.urls.length > 0 ? [keysEntry(saved)] : []),
  ];
}

function editorEntry(model: vscode.LanguageModelChat, current: ModelChoice): Entry {
  const choice: EditorChoice = { kind: 'editor', vendor: model.vendor, name: model.id };
  const isCurrent =
    current.kind === 'editor' && current.vendor === model.vendor && current.name === model.id;
  return {
    label: model.name,
    description: model.vendor,
    iconPath: icon('sparkle', isCurrent),
    async choose() {
      const result = await tryPort(editorPort(choice));
      const outcome = result instanceof Error ? await offerAfter(result, 'Use Anyway') : result;
      return outcome && choice;
    },
  };
}

function endpointEntries(saved: SavedEndpoints, current: ModelChoice): Entry[] {
  const inUse = current.kind === 'endpoint' && !baseUrlProblem(current.baseUrl) ? current : null;
  const urls = [...(inUse ? [inUse.baseUrl] : []), ...saved.urls];
  const known = [...urls, ...PRESETS.map((preset) => preset.baseUrl)];
  const addresses = known.map(endpointAddress);
  const distinct = known.filter((url, index) => addresses.indexOf(endpointAddress(url)) === index);
  const connectTo = (baseUrl: string | undefined) =>
    baseUrl ? connectEndpoint(baseUrl, saved) : undefined;
  return [
    ...distinct.map((baseUrl) => ({
      label: nameOf(baseUrl),
      description:
        baseUrl === inUse?.baseUrl ? withoutIcons(labelOf(inUse).label) : endpointAddress(baseUrl),
      iconPath: icon(presetAt(baseUrl)?.needsKey ? 'cloud' : 'server', baseUrl === inUse?.baseUrl),
      choose: () => connectEndpoint(baseUrl, saved),
    })),
    {
      label: 'Azure OpenAI…',
      description: 'A deployment in your own resource',
      iconPath: icon('azure'),
      choose: async () => connectTo(await askForUrl(AZURE_URL)),
    },
    {
      label: 'Other URL…',
      description: 'Any OpenAI-compatible endpoint',
      iconPath: icon('link'),
      choose: async () => connectTo(await askForUrl('')),
    },
  ];
}

async function askForUrl(template: string): Promise<string | undefined> {
  const blank = template.indexOf(AZURE_RESOURCE);
  const url = await askToType({
    title: PICKER_TITLE,
    prompt: "The endpoint's base URL. The agent's prompts and the conversation will go there.",
    placeHolder: 'http://localhost:1234/v1',
    value: template,
    valueSelection: blank < 0 ? undefined : [blank, blank + AZURE_RESOURCE.length],
    validateInput: (text) =>
      text === AZURE_URL
        ? `Replace ${AZURE_RESOURCE} with the name of your Azure resource.`
        : baseUrlProblem(text.trim()),
  });
  return url?.trim();
}

function keysEntry(saved: SavedEndpoints): Entry {
  return {
    label: 'Replace or Forget a Key…',
    iconPath: icon('key'),
    async choose() {
      const actions = await Promise.all(saved.urls.map((baseUrl) => keyActions(baseUrl, saved)));
      const action = await askToPick(actions.flat(), {
        title: 'API Keys',
        placeHolder: 'Pick what to do',
        matchOnDescription: true,
      });
      await action?.choose?.();
      return undefined;
    },
  };
}

async function keyActions(baseUrl: string, saved: SavedEndpoints): Promise<Entry[]> {
  const hasKey = (await saved.keyFor(baseUrl)) !== undefined;
  const description = endpointAddress(baseUrl);
  return [
    separator(nameOf(baseUrl)),
    {
      label: hasKey ? 'Replace Key…' : 'Add Key…',
      description,
      iconPath: icon('key'),
      async choose() {
        const key = await askForKey(baseUrl);
        if (key) {
          await saved.save(baseUrl, key);
        }
        return undefined;
      },
    },
    {
      label: hasKey ? 'Forget Key' : 'Forget Endpoint',
      description,
      iconPath: icon('trash'),
      choose: () => saved.forget(baseUrl).then(() => undefined),
    },
  ];
}

function nameOf(baseUrl: string): string {
  return presetAt(baseUrl)?.label ?? new URL(baseUrl).host;
}

function icon(id: string, isCurrent = false): vscode.ThemeIcon {
  return new vscode.ThemeIcon(isCurrent ? 'check' : id);
}

function separator(label: string): Entry {
  return { label, kind: vscode.QuickPickItemKind.Separator };
}
