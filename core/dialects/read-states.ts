import type { Opening } from '../model/agent';
import type { Dialect } from '../model/dialect';
import { idWithin, type Exit, type ExitId, type StageHead } from '../model/stage';
import { objectsAt, propertyOf, stringAt, valueAt, type JsonObject } from '../syntax/json-node';
import { originOf } from '../syntax/moved';
import { DIALGEM, DIALGEM_TOOLS } from './dialgem';
import { exitIds } from './exit-ids';
import { KEYS } from './keys';
import { LazyStage, type StageParts } from './lazy-stage';
import { LazyTool } from './lazy-tool';
import { readModel } from './read-model';
import { readParameters } from './read-parameters';
import { readSettings } from './read-settings';
import { readTool, type ToolConventions } from './read-tool';
import { RETELL, RETELL_TOOLS } from './retell';
import type { Body, Reading } from './wrappers';

/** Reads a single-prompt or a multi-prompt agent. Reading never fails and never repairs. */
export function readStates({ node, wrappers }: Body): Reading {
  const [dialect, conventions] = isDialgem(node)
    ? [DIALGEM, DIALGEM_TOOLS]
    : [RETELL, RETELL_TOOLS];
  const read = (head: StageHead) => readState(head.node, conventions);
  return {
    node,
    dialect,
    agentType: valueAt(node, KEYS.agentType),
    generalPrompt: stringAt(node, dialect.keys.generalPrompt),
    generalTools: objectsAt(node, KEYS.generalTools).map((tool) => readTool(tool, conventions)),
    listsGeneralTools: propertyOf(node, KEYS.generalTools) !== undefined,
    sharedTools: [],
    stages: objectsAt(node, KEYS.states).map((state) => new LazyStage(headOf(state), read)),
    stagesNode: valueAt(node, KEYS.states),
    start: stringAt(node, KEYS.startingState),
    startNode: valueAt(node, KEYS.startingState),
    components: [],
    isFlex: false,
    opening: readOpening(node, dialect),
    ...readModel(node, dialect),
    ...readSettings(node, wrappers, conventions),
  };
}

function isDialgem(node: JsonObject): boolean {
  const has = (key: string): boolean => propertyOf(node, key) !== undefined;
  return (
    has(KEYS.agentType) || (has(DIALGEM.keys.generalPrompt) && !has(RETELL.keys.generalPrompt))
  );
}

function headOf(node: JsonObject): StageHead {
  const name = stringAt(originOf(node), KEYS.name)?.value ?? '';
  return { node, id: idWithin(undefined, name), title: name, component: undefined };
}

function readState(node: JsonObject, conventions: ToolConventions): StageParts {
  const name = stringAt(node, KEYS.name);
  const idFor = exitIds();
  return {
    key: name,
    label: name,
    type: undefined,
    work: { kind: 'talk' },
    prompt: stringAt(node, KEYS.statePrompt),
    speech: 'worded',
    tools: objectsAt(node, KEYS.tools).map((tool) => new LazyTool(tool, conventions)),
    toolReferences: [],
    exits: objectsAt(node, KEYS.edges).map((edge) => readEdge(edge, idFor)),
    global: undefined,
    examples: [],
    dialogues: [],
    model: undefined,
    position: undefined,
  };
}

const CHOSEN_BY_MODEL = { kind: 'model', isStub: false } as const;

function readEdge(node: JsonObject, idFor: (written: string | undefined) => ExitId): Exit {
  const destination = stringAt(node, KEYS.destination);
  return {
    node,
    id: idFor(destination?.value),
    key: undefined,
    to: destination && idWithin(undefined, destination.value),
    destination,
    goesBack: false,
    when: CHOSEN_BY_MODEL,
    description: stringAt(node, KEYS.description),
    parameters: readParameters(node),
  };
}

function readOpening(node: JsonObject, dialect: Dialect): Opening {
  const message = stringAt(node, dialect.keys.openingMessage);
  const waits = stringAt(node, 'start_speaker')?.value === 'user' || message?.value === '';
  return { firstSpeaker: waits ? 'caller' : 'agent', message };
}
