import type { Correspondence } from '../../edits/convert/nodes';
import type { Agent } from '../../model/agent';
import { toolOfNode } from '../../model/node-tool';
import { stageNamed } from '../../model/stages';
import type { Started } from '../../runtime/log/events';
import { quote } from '../../syntax/wording';
import type { RecordedCall, RecordedReply, RecordedStep } from '../../testfiles/recording';

export interface Translation {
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
  const { correspondence, startsAtOpening, start, flow } = translation;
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
      const node = stageNamed(flow, linkOf(call)?.via);
      const tool = node && toolOfNode(flow, node)?.name;
      return tool ? reply(node.id, '', [{ tool, variables: call.variables }]) : [];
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
