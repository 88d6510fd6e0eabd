import pLimit from 'p-limit';
import type { Agent } from '../model/agent';
import { messageOf, untilAborted } from '../runtime/interruption';
import type { ModelPort, ModelReply } from '../runtime/replies/model-port';
import type { Comparison, Findings, Obstacle } from './findings';
import type { Inquiry, Question } from './inquiry';

export interface AskOptions {
  readonly signal?: AbortSignal;
  /** Counts requests. */
  readonly onProgress?: (progress: { done: number; total: number; failed: number }) => void;
  /** Gets a sentence whenever a reply is held up. */
  readonly onWait?: (reason: string) => void;
}

export interface Asked {
  readonly sent: number;
  /** Who answered, as the endpoint named them. */
  readonly models: readonly string[];
  /** What the endpoint had to say of its replies, each thing once. */
  readonly notes: readonly string[];
}

type Result = Comparison | { readonly obstacle: Obstacle; readonly detail?: string };

const CONCURRENCY = 4;
/** A wrong key or a dead endpoint must not be tried once for each moment. */
const MOST_FAILURES_IN_A_ROW = 5;
const GIVEN_UP = `Not sent, since ${MOST_FAILURES_IN_A_ROW} requests in a row had failed.`;

export function requestsOf(inquiries: readonly Inquiry[]): number {
  return inquiries.reduce((sum, { questions }) => sum + questions.length, 0);
}

/** Whatever goes wrong, each inquiry ends up among the findings. */
export async function askAll(
  inquiries: readonly Inquiry[],
  modelFor: (agent: Agent) => ModelPort,
  findings: Findings,
  { signal = new AbortController().signal, onProgress, onWait }: AskOptions,
): Promise<Asked> {
  const progress = { done: 0, total: requestsOf(inquiries), failed: 0 };
  const [models, notes] = [new Set<string>(), new Set<string>()];
  let sent = 0;
  let failuresInARow = 0;

  const ask = async ({ agent, request }: Question): Promise<ModelReply> => {
    const reply = await untilAborted(signal, () => {
      sent++;
      return modelFor(agent).reply(request, {
        signal,
        onWait: (reason) => reason !== undefined && onWait?.(reason),
      });
    });
    failuresInARow = 0;
    models.add(reply.model ?? '');
    reply.notes?.forEach((note) => notes.add(note));
    return reply;
  };
  const settle = async (inquiry: Inquiry): Promise<Result> => {
    if (failuresInARow >= MOST_FAILURES_IN_A_ROW) {
      return { obstacle: 'failed', detail: GIVEN_UP };
    }
    try {
      return await inquiry.settle(ask);
    } catch (error) {
      if (signal.aborted) {
        return { obstacle: 'stopped' };
      }
      failuresInARow++;
      progress.failed++;
      return { obstacle: 'failed', detail: messageOf(error) };
    } finally {
      progress.done += inquiry.questions.length;
      onProgress?.({ ...progress });
    }
  };

  const results = await pLimit(CONCURRENCY).map(inquiries, async (inquiry) => ({
    call: inquiry.occasion.call,
    result: await settle(inquiry),
  }));
  // In the plan's order, so that the examples do not depend on which reply came first.
  for (const { call, result } of results) {
    if ('obstacle' in result) {
      findings.miss(call, result.obstacle, result.detail);
    } else {
      findings.compare(result);
    }
  }
  return { sent, models: [...models].filter(Boolean), notes: [...notes] };
}
