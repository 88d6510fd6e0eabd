import { CONDITION_KEYS } from '../../dialects/canonical/flow-edge';
import { maskSecrets } from '../../dialects/secrets';
import type { Agent, Exit, Stage } from '../../model/agent';
import { ownTools, stageNamed } from '../../model/stages';
import type { Tool } from '../../model/tool';
import type { Finding } from '../../rules/rule';
import { propertiesOf, type JsonNode } from '../../syntax/json-node';
import { contentSpan, spanOfPart, type JsonString } from '../../syntax/json-string';
import { emptySpanAt, encloses, type Span } from '../../syntax/span';
import type { Change } from '../diff/change';
import type { Version } from '../diff/consequences';
import { hunksBetween } from '../diff/word-diff';

/** A part of the file, and the name by which it is known. */
interface Owner {
  readonly node: JsonNode;
  readonly name?: JsonString;
}

/** Where a change is in the newer file. What is gone leads to what held it. */
export function placeOf(change: Change, version: Version, findings: readonly Finding[]): Span {
  const { agent } = version;
  const stage = stageNamed(agent, change.state);
  if (change.state !== undefined && !stage) {
    return placeOfState(agent, change.state);
  }
  const owner = ownerOf(change, agent, stage);
  const written = writtenValueOf(change, version);
  const finding =
    change.kind === 'finding-added' &&
    findings.find(
      ({ rule, message, span }) =>
        rule === change.rule &&
        (!stage || encloses(stage.node.span, span)) &&
        maskSecrets(message) === change.message,
    );
  return finding ? finding.span : selectionOf(written ?? owner.name ?? owner.node);
}

export function placeOfState(agent: Agent, name: string | undefined): Span {
  if (name === undefined) {
    return emptySpanAt((agent.generalPrompt ?? agent.node).span.start + 1);
  }
  const stage = stageNamed(agent, name);
  return selectionOf(stage?.label ?? stage?.key ?? agent.stagesNode ?? agent.node);
}

/** The prompt or setting that changed, or as much of the way to it as is still there. */
export function writtenValueOf(change: Change, { agent, file }: Version): JsonNode | undefined {
  const stage = stageNamed(agent, change.state);
  if (change.kind === 'prompt-changed') {
    return change.state === undefined ? agent.generalPrompt : stage?.prompt;
  }
  if (change.kind === 'starting-state-changed') {
    return agent.start;
  }
  if (change.kind === 'state-renamed') {
    return stage?.key;
  }
  if (!('key' in change)) {
    return undefined;
  }
  const exit = change.value === undefined ? exitOf(change, stage) : undefined;
  const condition = exit && conditionOf(exit, change.key);
  if (condition) {
    return condition;
  }
  const holder = change.wrapper ? file.tree.root : ownerOf(change, agent, stage).node;
  return valueAlong(holder, change.key);
}

/** Gives where a part of a string is written, given the string as it is shown: with masks. */
export function partFinder(string: JsonString, shown: string): (part: Span) => Span {
  const hunks = hunksBetween(shown, string.value);
  const unmasked = (index: number): number => {
    let [inShown, inValue] = [0, 0];
    for (const { same, removed, added } of hunks) {
      if (index < inShown + same.length + removed.length) {
        return inValue + Math.min(index - inShown, same.length);
      }
      inShown += same.length + removed.length;
      inValue += same.length + added.length;
    }
    return inValue;
  };
  return ({ start, end }) => spanOfPart(string, { start: unmasked(start), end: unmasked(end) });
}

/** A string's text, or the start of any other value, which may fill the screen. */
export function selectionOf(node: JsonNode): Span {
  if (node.kind === 'string') {
    return contentSpan(node);
  }
  return node.kind === 'literal' ? node.span : emptySpanAt(node.span.start);
}

function ownerOf(change: Change, agent: Agent, stage?: Stage): Owner {
  const { tool, toolId, value } = change;
  const component = agent.components.find(({ id }) => id === change.component);
  const holder = {
    node: (stage ?? component ?? agent).node,
    name: stage ? (stage.label ?? stage.key) : component?.label,
  };
  if (tool !== undefined) {
    const isIt = ({ key, name }: Tool): boolean =>
      toolId === undefined ? name?.value === tool : key?.value === toolId;
    return ((stage ?? component)?.tools ?? ownTools(agent, undefined)).find(isIt) ?? holder;
  }
  const exit = exitOf(change, stage);
  if (!exit) {
    return holder;
  }
  const passed = exit.parameters?.properties.find(({ name }) => name.value === value);
  return passed
    ? { node: passed.name, name: passed.name }
    : { node: exit.node, name: exit.destination ?? exit.key };
}

function exitOf({ exit, destination }: Change, stage: Stage | undefined): Exit | undefined {
  return stage?.exits.find(({ id, to }) =>
    exit === undefined ? to !== undefined && to === destination : id === exit,
  );
}

/** Where a flow writes what the report gives as an edge's prompt or equation. */
function conditionOf({ when, description }: Exit, key: string): JsonNode | undefined {
  if (when.kind === 'equation') {
    return key === CONDITION_KEYS.equation ? when.node : undefined;
  }
  const prompt = when.kind === 'model' ? description : when.prompt;
  return key === CONDITION_KEYS.prompt ? prompt : undefined;
}

/** The keys of `path` are joined by dots, and may hold dots themselves. */
function valueAlong(node: JsonNode | undefined, path: string): JsonNode | undefined {
  const properties = propertiesOf(node);
  const last = properties.find(({ key }) => key.value === path);
  const step = properties.find(({ key }) => path.startsWith(`${key.value}.`));
  if (last || !step?.value) {
    return last?.value;
  }
  return valueAlong(step.value, path.slice(step.key.value.length + 1)) ?? step.key;
}
