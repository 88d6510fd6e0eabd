import type { Correspondence, Link } from '../../edits/convert/nodes';
import type { Agent } from '../../model/agent';
import { toolOfNode } from '../../model/node-tool';
import { stageNamed } from '../../model/stages';
import type { Started } from '../../runtime/log/events';
import { withConstants } from '../../runtime/tools/constants';
import type { JsonRecord } from '../../syntax/json-node';
import { quote } from '../../syntax/wording';
import type { RecordedCall, RecordedReply, RecordedStep } from '../../testfiles/recording';

export interface Translation {
  readonly source: Agent;
  readonly flow: Agent;
  readonly correspondence: Correspondence;
  readonly startsAtOpening: boolean;
  /** How the recorded call began. One that starts past the opening asks a model for that line. */
  readonly start: Pick<Started, 'state' | 'opening'>;
}

export interface TranslatedStep {
  readonly step: RecordedStep;
  /** Why the flow would turn the step down. Whether it does is for the runtime to say. */
  readonly doubt?: string;
}

type RecordedMove = Extract<RecordedCall, { readonly move: string }>;

/** The same words, calls and moves, as a flow asks a model for them. Nothing is moved to another turn. */
export function translate(
  steps: readonly RecordedStep[],
  translation: Translation,
): TranslatedStep[] {
  const { correspondence, startsAtOpening, start } = translation;
  const { opening, first, links } = correspondence;
  const asksAtOpening = startsAtOpening && links.some(({ from }) => from === opening);

  const translated = steps.flatMap((step, index): TranslatedStep[] => {
    if ('user' in step) {
      return [{ step }];
    }
    const state = step.state ?? first;
    const isJudgedAtOpening = asksAtOpening && index === 1;
    const move = moveIn(step);
    const from = isJudgedAtOpening && move ? (opening ?? state) : state;
    const calls = step.calls ?? [];
    const linkOf = (call: RecordedCall) =>
      isMove(call) ? links.find((each) => each.from === from && each.to === call.move) : undefined;
    const inFlow = calls.map((call): RecordedCall => {
      const link = linkOf(call);
      return link ? { move: link.via ?? link.to, exit: link.id } : call;
    });
    const extractions = calls.flatMap((call) => {
      const link = linkOf(call);
      return link ? extractionOn(link, state, call.variables, translation) : [];
    });
    return [
      ...(isJudgedAtOpening && !move ? [{ step: reply(opening, '') }] : []),
      { step: reply(from, step.agent, inFlow), doubt: doubtAbout(step, steps[index - 1]) },
      ...extractions.map((each) => ({ step: each })),
    ];
  });
  return start.opening !== undefined && !startsAtOpening
    ? [{ step: reply(start.state, start.opening) }, ...translated]
    : translated;
}

/** No model wrote an edge's constants, so no recording has them. In the flow each is a choice of one. */
function extractionOn(
  { via, to }: Link,
  state: string,
  passed: JsonRecord | undefined,
  { source, flow }: Translation,
): RecordedReply[] {
  const node = stageNamed(flow, via);
  const extraction = node && toolOfNode(flow, node);
  const effect = extraction?.tool?.effect;
  if (!node || !extraction || effect?.kind !== 'extract') {
    return [];
  }
  const edge = stageNamed(source, state)?.exits.find((exit) => exit.to === to);
  const constants = withConstants({}, edge?.parameters, () => undefined);
  const chosen = effect.variables.flatMap(({ name, choices: [choice] }): [string, string][] =>
    Object.hasOwn(constants, name.value) && choice !== undefined ? [[name.value, choice]] : [],
  );
  const variables = chosen.length > 0 ? { ...passed, ...Object.fromEntries(chosen) } : passed;
  return [reply(node.id, '', [{ tool: extraction.name, variables }])];
}

/** The move that a reply starts with. */
export function moveIn({ calls: [call] = [] }: RecordedReply): RecordedMove | undefined {
  return call && isMove(call) ? call : undefined;
}

function isMove(call: RecordedCall): call is RecordedMove {
  return 'move' in call && !call.refused;
}

/** The fingerprints are taken when the flow is played. */
function reply(
  state: string | undefined,
  agent: string,
  calls: readonly RecordedCall[] = [],
): RecordedReply {
  return { state, agent, calls, wording: '', context: '' };
}

function doubtAbout(step: RecordedReply, previous: RecordedStep | undefined): string | undefined {
  const move = step.calls?.find(isMove);
  if (!move || (previous && 'user' in previous)) {
    return undefined;
  }
  const moved = `${quote(step.state ?? '')} moved to ${quote(move.move)}`;
  if (!previous) {
    return `${moved} before the caller had spoken. Its node speaks, and waits for the caller.`;
  }
  const last = previous.calls?.at(-1);
  return last && 'tool' in last && previous.state === step.state
    ? `${moved} straight after ${quote(last.tool)}. Its node answers, and waits for the caller.`
    : `${moved} on arrival. Its node speaks, and waits for the caller.`;
}
