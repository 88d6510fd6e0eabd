import { FIXED_EDGES } from '../../dialects/flows/read-exits';
import { FLOW_KEYS, KEYS } from '../../dialects/keys';
import type { Agent, Exit, Stage } from '../../model/agent';
import { firstStage, toolsIn } from '../../model/stages';
import { writeJson } from '../../syntax/exact-json';
import type { JsonRecord } from '../../syntax/json-node';
import type { JsonString } from '../../syntax/json-string';
import { quote } from '../../syntax/wording';
import type { NewValue } from '../change';
import { fixedEdge, promptEdge } from '../flows/flow-edges';
import type { Carrier } from './carrier';
import { distinctIds } from './distinct-ids';
import { FlowTools } from './tools';
import { variablesFor } from './values';

/** How the states and edges of the source are found again in its flow. */
export interface Correspondence {
  /** The node that says the opening message, if there is one. */
  readonly opening?: string;
  /** The node of the starting state, or of the single prompt. */
  readonly first: string;
  readonly links: readonly Link[];
}

/** An edge of the flow that stands for an edge between states. */
export interface Link {
  readonly id: string;
  readonly from: string;
  readonly to: string;
  /** The extraction node on the way, if the edge passed values. */
  readonly via?: string;
}

export interface Nodes extends Correspondence {
  readonly nodes: readonly FlowNode[];
  readonly tools: readonly JsonRecord[];
}

type Keys = Readonly<Record<string, NewValue>>;
type FlowNode = Keys & { readonly id: string };

/** A node must have an instruction, where a state could do with the general prompt alone. */
const NO_OWN_PROMPT = 'Follow the global prompt.';

export function writeNodes(agent: Agent, carrier: Carrier): Nodes {
  return new NodeWriter(agent, carrier).write();
}

/** The message with which the agent opens, if it does. */
export function spokenOpening({ opening }: Agent): JsonString | undefined {
  const { firstSpeaker, message } = opening;
  return firstSpeaker === 'agent' && message?.value.trim() ? message : undefined;
}

class NodeWriter {
  readonly #nodes: FlowNode[] = [];
  readonly #links: Link[] = [];
  readonly #tools: FlowTools;
  readonly #freeNodeId: (wanted: string) => string;
  readonly #freeEdgeId = distinctIds();
  readonly #extractionsByExit = new Map<Exit, string>();
  readonly #extractionsByContent = new Map<string, string>();

  constructor(
    private readonly agent: Agent,
    private readonly carrier: Carrier,
  ) {
    this.#tools = new FlowTools(carrier);
    this.#freeNodeId = distinctIds(agent.stages.map(({ id }) => id));
  }

  write(): Nodes {
    const { agent } = this;
    const start = firstStage(agent);
    const first = start?.id ?? this.#freeNodeId('main');
    for (const state of start ? agent.stages : [undefined]) {
      this.#addState(state?.id ?? first, state);
    }
    const message = spokenOpening(agent);
    const opening = message && this.#addOpening(message, first, start);
    const [nodes, links, tools] = [this.#nodes, this.#links, this.#tools.definitions];
    return { opening, first, links, nodes, tools };
  }

  #addState(id: string, state: Stage | undefined): void {
    const tools = toolsIn(this.agent, state);
    // The extractions that its edges add come after it.
    const index = this.#nodes.length;
    const edges = this.#edges(id, state);
    const node = nodeOf(id, tools.length > 0 ? 'subagent' : 'conversation', {
      [FLOW_KEYS.instruction]: { type: 'prompt', text: this.#instruction(id, state) },
      ...this.#tools.keysFor(tools),
      [KEYS.edges]: edges,
    });
    this.#nodes.splice(index, 0, node);
    if (state) {
      this.#account(state);
    }
  }

  /**
   * The starting state could move on the caller's first line, and a node that is entered only then
   * cannot. So the opening has that state's edges, and leads to the state if none of them fits.
   */
  #addOpening(message: JsonString, first: string, start: Stage | undefined): string {
    const id = this.#freeNodeId('opening');
    const edges = this.#edges(id, start);
    this.#nodes.unshift(
      nodeOf(id, 'conversation', {
        [FLOW_KEYS.instruction]: { type: 'static_text', text: this.carrier.text(message) },
        [KEYS.edges]: edges,
        ...this.#fixedEdge(edges.length > 0 ? 'else' : 'always', id, first),
      }),
    );
    return id;
  }

  #instruction(id: string, state: Stage | undefined): string {
    if (state?.prompt?.value.trim()) {
      return this.carrier.text(state.prompt);
    }
    const { span } = state?.label ?? this.agent.generalPrompt ?? this.agent.node;
    const text = `${quote(id)} has no prompt of its own, so it says ${quote(NO_OWN_PROMPT)}`;
    this.carrier.remark('filled-in', span, text);
    return NO_OWN_PROMPT;
  }

  #edges(from: string, state: Stage | undefined): NewValue[] {
    return (state?.exits ?? []).flatMap((exit) => {
      const { to, description } = exit;
      if (!state || to === undefined || to === state.id) {
        return [];
      }
      const id = this.#freeEdgeId(`${from}-to-${to}`);
      const via = this.#extractionsByExit.get(exit) ?? this.#addExtraction(state, exit, to);
      this.#links.push({ id, from, to, via });
      return [promptEdge(id, via ?? to, description ? this.carrier.text(description) : '')];
    });
  }

  /** Edges that pass the same values to the same state share one. */
  #addExtraction(state: Stage, exit: Exit, to: string): string | undefined {
    const { parameters } = exit;
    if (!parameters?.properties.length) {
      return undefined;
    }
    const variables = variablesFor(parameters, describeEdge(state, exit), this.carrier);
    const content = writeJson([to, variables]);
    let id = this.#extractionsByContent.get(content);
    if (id === undefined) {
      id = this.#freeNodeId(`values_for_${to}`);
      const keys = { variables, ...this.#fixedEdge('else', id, to) };
      this.#nodes.push(nodeOf(id, 'extract_dynamic_variables', keys));
    }
    this.#extractionsByContent.set(content, id);
    this.#extractionsByExit.set(exit, id);
    return id;
  }

  #fixedEdge(kind: 'else' | 'always', from: string, to: string): Keys {
    return Object.fromEntries(
      FIXED_EDGES.filter((edge) => edge.kind === kind).map((edge) => [
        edge.key,
        fixedEdge(this.#freeEdgeId(`${from}-${kind}`), edge, to),
      ]),
    );
  }

  #account(state: Stage): void {
    const { carrier } = this;
    const ofState = [KEYS.name, KEYS.statePrompt, KEYS.tools, KEYS.edges];
    carrier.leaveOutAllBut(state.node, ofState, `the state ${quote(state.id)}`);
    for (const exit of state.exits) {
      const { node, destination, parameters, to } = exit;
      const edge = describeEdge(state, exit);
      if (to === state.id) {
        carrier.remark('self-edge', (destination ?? node).span, `All of ${edge}`);
        continue;
      }
      carrier.leaveOutAllBut(node, [KEYS.destination, KEYS.description, KEYS.parameters], edge);
      if (parameters?.properties.length === 0) {
        // There is nothing to extract, but its other keys must still be named.
        variablesFor(parameters, edge, carrier);
      }
    }
  }
}

export function describeEdge(state: Stage, { to }: Exit): string {
  return `the edge from ${quote(state.id)} to ${quote(to ?? '')}`;
}

function nodeOf(id: string, type: string, keys: Keys): FlowNode {
  return { [FLOW_KEYS.id]: id, [KEYS.name]: id, [FLOW_KEYS.type]: type, ...keys };
}
