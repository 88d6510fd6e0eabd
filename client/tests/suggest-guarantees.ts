import * as vscode from 'vscode';
import { guaranteesAmong } from '../../core/api/guarantee-finder';
import { readAgentAt } from '../../core/api/read-agent';
import { suggestGuarantees, type Suggestion } from '../../core/features/guarantees/suggest';
import { nameOfGuarantee } from '../../core/guarantees/wording';
import type { Agent } from '../../core/model/agent';
import type { Guarantee } from '../../core/model/guarantee';
import { addGuarantees } from '../../core/scenarios/drafts/add-guarantees';
import { askToTick } from '../ask';
import { editorFiles } from '../editor-files';
import { withoutIcons } from '../foreign-text';
import { savedAgentFor } from './add-scenarios';
import { accepted, chooseDestination, revealAddition } from './destination';
import type { Discovery } from './discovery';

interface Item extends vscode.QuickPickItem {
  readonly guarantee?: Guarantee;
}

const TOPICS = { ending: 'How a call ends', effect: 'Tools with effects' };

export async function pickGuarantees(given: unknown, discovery: Discovery): Promise<void> {
  const agentUri = savedAgentFor(given);
  if (!agentUri) {
    return;
  }
  const agent = await readAgentAt(editorFiles, agentUri.toString());
  const suggestions = suggestGuarantees(agent, guaranteesAmong(await discovery.testsOf(agentUri)));
  if (suggestions.length === 0) {
    void vscode.window.showInformationMessage(
      'There is nothing to suggest: the graph proves nothing new about how calls end, or about tools with effects.',
    );
    return;
  }
  const picked = await askToTick(itemsOf(agent, suggestions), {
    title: 'Suggest Guarantees',
    placeHolder: 'All of this is true today. Tick what must stay true.',
  });
  const guarantees = picked?.flatMap(({ guarantee }) => guarantee ?? []) ?? [];
  const destination = guarantees.length > 0 && (await chooseDestination(agentUri, discovery));
  if (destination) {
    const addition = accepted(addGuarantees(destination, guarantees));
    await destination.write(addition);
    await revealAddition(destination, addition);
  }
}

function itemsOf(agent: Agent, suggestions: readonly Suggestion[]): Item[] {
  return suggestions.flatMap(({ topic, guarantee }, index): Item[] => {
    const item = { label: withoutIcons(nameOfGuarantee(agent, guarantee)), guarantee };
    const heading = { label: TOPICS[topic], kind: vscode.QuickPickItemKind.Separator };
    return topic === suggestions[index - 1]?.topic ? [item] : [heading, item];
  });
}
