import { readAgentFile, soundAgentOf, type AgentFile } from '../../dialects/agent-file';
import { writeFlow, type WrittenFlow } from '../../edits/convert/write-flow';
import type { Agent } from '../../model/agent';
import { stageById } from '../../model/stages';
import { checkFileFully } from '../../rules/check-file';
import { Lines } from '../../syntax/lines';
import { compareSpans } from '../../syntax/span';
import { counted } from '../../syntax/wording';
import { costOfStage } from '../../tokens/cost';
import { loadCounter } from '../../tokens/load-counter';
import { positionsOf } from '../graph/positions';
import type { Conversion, DifferenceGroup, NotConverted, TokenChange } from './conversion';
import { differencesOf, type Difference } from './differences';
import { rewordingsIn } from './rewordings';
import { TOPIC_ORDER, TOPICS } from './topics';

/** The dashboard's cards show their prompts, so they are wider than ours and far taller. */
const SCALE = { x: 1.6, y: 3.5 };

/** Goes by no config: what the platform refuses does not depend on one, and nor do the bytes. */
export async function convertToFlow(file: AgentFile): Promise<Conversion | NotConverted> {
  const source = soundAgentOf(file);
  if ('reason' in source) {
    return source;
  }
  const lines = new Lines(file.tree.text);
  const refusal = whyWrongKind(source) ?? (await whyUnsound(file, lines));
  if (refusal) {
    return refusal;
  }
  const rewordings = rewordingsIn(source);
  const written = writeFlow(source, rewordings);
  const { correspondence, remarks } = written;
  const flowFile = readAgentFile(laidOut(written));
  const flow = flowIn(flowFile);
  const findings = await checkFileFully(flowFile);
  const flowLines = new Lines(flowFile.tree.text);
  const sides = { source, flow, correspondence, rewordings, findings, flowLines };
  const differences = differencesOf(sides);
  return {
    flow: flowFile.tree.text,
    states: source.stages.length,
    nodes: flow.stages.length,
    correspondence,
    differences: grouped([...remarks, ...differences], lines),
    tokens: await tokenChanges(source, flow, correspondence.first),
  };
}

function whyWrongKind({ dialect }: Agent): NotConverted | undefined {
  if (dialect.kind === 'flow') {
    return { reason: 'This agent is already a conversation flow.' };
  }
  const reason = `This is a ${dialect.label} agent, and only Retell's can be converted: we know of no deadline for it, nor how ${dialect.label} runs a flow.`;
  return dialect.id === 'retell' ? undefined : { reason };
}

async function whyUnsound(file: AgentFile, lines: Lines): Promise<NotConverted | undefined> {
  const errors = (await checkFileFully(file)).filter(({ severity }) => severity === 'error');
  const [first] = errors;
  return (
    first && {
      reason: `The agent has ${counted(errors.length, 'error')} to mend before it can be converted. On line ${lines.placeOf(first.span.start).line}: ${first.message}`,
      hasErrors: true,
    }
  );
}

function laidOut({ textWith }: WrittenFlow): string {
  const positions = [...positionsOf(flowIn(readAgentFile(textWith(new Map()))))].map(
    ([id, { x, y }]) => [id, { x: Math.round(x * SCALE.x), y: Math.round(y * SCALE.y) }] as const,
  );
  return textWith(new Map(positions));
}

function flowIn({ agent }: AgentFile): Agent {
  if (agent?.dialect.kind !== 'flow') {
    throw new Error('The converted agent cannot be read as a flow.');
  }
  return agent;
}

function grouped(differences: readonly Difference[], lines: Lines): DifferenceGroup[] {
  const inOrder = differences.toSorted((first, second) => compareSpans(first.span, second.span));
  return TOPIC_ORDER.flatMap((kind) => {
    const places = inOrder
      .filter((each) => each.kind === kind)
      .map(({ span, text }) => ({ ...lines.placeOf(span.start), text }));
    return places.length > 0 ? { kind, ...TOPICS[kind], places } : [];
  });
}

async function tokenChanges(source: Agent, flow: Agent, first: string): Promise<TokenChange[]> {
  const count = await loadCounter();
  return flow.stages.map((node) => {
    const state = stageById(source, node.id);
    const before = state || node.id === first ? costOfStage(source, state, count).total : null;
    return { node: node.id, before, after: costOfStage(flow, node, count).total };
  });
}
