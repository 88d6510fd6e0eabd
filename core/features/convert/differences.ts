import { isRetired } from '../../dialects/tool-faults';
import { describeEdge, type Correspondence } from '../../edits/convert/nodes';
import { soleToolOf } from '../../edits/flows/function-node';
import type { Agent, Stage, StageId } from '../../model/agent';
import { allTools, firstStage, stageAt, stageById } from '../../model/stages';
import { endsCall, type Tool } from '../../model/tool';
import { deadEnd } from '../../rules/flows/dead-end';
import type { Finding } from '../../rules/rule';
import { stageSpan, stagesKeySpan } from '../../rules/spans';
import { retiredTool } from '../../rules/tools/retired-tool';
import { groupedBy } from '../../syntax/grouped';
import type { Lines } from '../../syntax/lines';
import type { Span } from '../../syntax/span';
import { counted, quote, quoteList } from '../../syntax/wording';
import { PREVIOUS_STATE_VARIABLE, type ReplacedWord } from './rewordings';
import type { Topic } from './topics';

/** One place in the source whose counterpart in the flow is not the same. */
export interface Difference {
  readonly kind: Topic;
  readonly span: Span;
  readonly text: string;
}

export interface Sides {
  readonly source: Agent;
  readonly flow: Agent;
  readonly correspondence: Correspondence;
  readonly rewordings: readonly ReplacedWord[];
  /** Those of the flow. */
  readonly findings: readonly Finding[];
  readonly flowLines: Lines;
}

/** A guess that errs towards talking: a prompt that is long, or asks anything, needs the caller. */
const LONGEST_ERRAND = 300;
const TALKS = /[?¿]|\b(?:ask|collect|confirm|explain|give|offer|read|say|tell|verify)\b/i;

/** What follows from the way in which a flow runs. */
export function differencesOf(sides: Sides): Difference[] {
  return [
    retiredTools,
    unlistedTools,
    movesAfterTools,
    movesOnArrival,
    values,
    opening,
    words,
    copiedTools,
    deadEnds,
    otherFindings,
  ].flatMap((find) => find(sides));
}

function retiredTools({ source }: Sides): Difference[] {
  return allTools(source)
    .filter(isRetired)
    .map(({ name, node, type = '' }) => ({
      kind: 'retired-tool',
      span: (name ?? node).span,
      text: `${quote(name?.value ?? '')} has the type ${quote(type)}`,
    }));
}

function unlistedTools({ source }: Sides): Difference[] {
  const text = 'The file has no list of general tools, so the flow has none';
  return source.listsGeneralTools
    ? []
    : [{ kind: 'unlisted-tools', span: stagesKeySpan(source), text }];
}

function movesAfterTools({ source, flow }: Sides): Difference[] {
  const movers = source.stages.filter((state) => onwardFrom(state).length > 0);
  const ofStates = movers.flatMap((state): Difference[] => {
    const tools = namesOf(state.tools.filter(letsModelGoOn));
    if (tools.length === 0) {
      return [];
    }
    const [span, name] = [stageSpan(state), quote(state.id)];
    const text = `${name} calls ${quoteList(tools)}, and leads to ${quoteList(onwardFrom(state))}`;
    const errand = errandOf(flow, state);
    const move: Difference = { kind: 'move-after-tool', span, text };
    return errand
      ? [move, { kind: 'function-node', span, text: `${name} calls ${quote(errand)}` }]
      : [move];
  });
  const general = movers.length > 0 ? source.generalTools.filter(letsModelGoOn) : [];
  return [
    ...ofStates,
    ...general.map(({ name, node }): Difference => ({
      kind: 'move-after-tool',
      span: (name ?? node).span,
      text: `Any state can call ${quote(name?.value ?? '')}`,
    })),
  ];
}

/** The tool that a state seems to exist for. */
function errandOf(flow: Agent, { id, prompt }: Stage): string | undefined {
  const node = stageById(flow, id);
  const tool = node && soleToolOf(flow, node)?.name?.value;
  const text = prompt?.value ?? '';
  const isErrand =
    tool && text.includes(tool) && text.length <= LONGEST_ERRAND && !TALKS.test(text);
  return isErrand ? tool : undefined;
}

function movesOnArrival({ source, correspondence }: Sides): Difference[] {
  const entered = new Set(correspondence.links.map(({ to }) => to));
  const { firstSpeaker, message } = source.opening;
  if (firstSpeaker === 'agent' && !message) {
    // The model was asked before the caller had spoken, and could move at once.
    entered.add(correspondence.first);
  }
  return source.stages
    .filter((state) => entered.has(state.id) && onwardFrom(state).length > 0)
    .map((state) => ({
      kind: 'move-on-arrival',
      span: stageSpan(state),
      text: `${quote(state.id)} leads to ${quoteList(onwardFrom(state))}`,
    }));
}

function values({ source }: Sides): Difference[] {
  return source.stages.flatMap((state) =>
    state.exits
      .filter(({ to }) => to !== state.id)
      .flatMap((exit) =>
        (exit.parameters?.properties ?? []).map(({ name, isRequired }): Difference => ({
          kind: isRequired ? 'required-value' : 'optional-value',
          span: name.span,
          text: `${quote(name.value)} on ${describeEdge(state, exit)}`,
        })),
      ),
  );
}

function opening({ source, correspondence: { opening: node } }: Sides): Difference[] {
  const [start, { message }] = [firstStage(source), source.opening];
  if (node === undefined || !message || !start || onwardFrom(start).length === 0) {
    return [];
  }
  const text = `${quote(node)} can go past ${quote(start.id)}, to ${quoteList(onwardFrom(start))}`;
  return [{ kind: 'opening', span: message.span, text }];
}

function words({ rewordings, flow, source }: Sides): Difference[] {
  const hasAddedNodes = flow.stages.length > source.stages.length;
  return rewordings.map(({ span, old, text }) => ({
    kind: old === PREVIOUS_STATE_VARIABLE && hasAddedNodes ? 'previous-node' : 'reworded',
    span,
    text: `${quote(old)} became ${quote(text)}`,
  }));
}

function copiedTools({ source, flow }: Sides): Difference[] {
  const inline = new Set(flow.stages.flatMap(({ tools }) => namesOf(tools)));
  const copied = source.generalTools.filter(({ name }) => name && inline.has(name.value));
  return (source.stages.length > 1 ? copied : []).map(({ name, node }) => ({
    kind: 'copied-tool',
    span: (name ?? node).span,
    text: `${quote(name?.value ?? '')} stands in ${counted(source.stages.length, 'node')}`,
  }));
}

function deadEnds({ source, flow, findings }: Sides): Difference[] {
  return findings
    .filter(({ rule }) => rule === deadEnd.id)
    .flatMap(({ span }) => stageAt(flow, span.start) ?? [])
    .map(({ id }) => ({ kind: 'dead-end', span: spanInSource(source, id), text: quote(id) }));
}

/** A mistake in a general tool is in each copy of it, and is told once. */
function otherFindings({ source, flow, findings, flowLines }: Sides): Difference[] {
  const byMessage = groupedBy(findings.filter(needsTelling), ({ message }) => message);
  return [...byMessage.values()].map(([first, ...others]): Difference => {
    const { rule, severity, span, message } = first;
    const more = others.length > 0 ? ` and ${counted(others.length, 'other')}` : '';
    return {
      kind: severity === 'error' ? 'flow-error' : 'flow-warning',
      span: spanInSource(source, others.length > 0 ? undefined : stageAt(flow, span.start)?.id),
      text: `${message} (${rule}, in the flow on line ${flowLines.placeOf(span.start).line}${more})`,
    };
  });
}

function needsTelling({ rule, severity }: Finding): boolean {
  const hasOwnTopic = rule === deadEnd.id || rule === retiredTool.id;
  return !hasOwnTopic && (severity === 'error' || severity === 'warning');
}

function spanInSource(source: Agent, node: StageId | undefined): Span {
  const state = stageById(source, node);
  return state ? stageSpan(state) : stagesKeySpan(source);
}

function letsModelGoOn(tool: Tool): boolean {
  return !endsCall(tool) && (tool.speaksAfter || tool.effect.kind === 'extract');
}

function namesOf(tools: readonly Tool[]): string[] {
  return tools.flatMap(({ name }) => name?.value ?? []);
}

function onwardFrom({ id, exits }: Stage): string[] {
  return exits.flatMap(({ to }) => (to === undefined || to === id ? [] : to));
}
