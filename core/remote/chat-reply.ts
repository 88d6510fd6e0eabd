import type { ModelCall, ModelReply } from '../runtime/replies/model-port';
import { isList, isRecord, type JsonRecord, type JsonValue } from '../syntax/json-node';
import { BrokenReply, EndlessReply, EndpointRefusal } from './endpoint-failure';
import { addReasoning } from './reasoning-details';

interface PartialCall {
  id: string;
  name: string;
  arguments: string;
  extra: JsonRecord;
}

const STANDARD_CALL_FIELDS = new Set(['index', 'id', 'type', 'function']);

/** A fast stream without an end would fill the memory long before its deadline. */
const MAX_REPLY_LENGTH = 1_000_000;

const FINISH_NOTES = new Map([
  ['length', 'The reply was cut short: the model ran out of tokens.'],
  ['content_filter', "The endpoint's content filter cut the reply short."],
]);

/** Puts a reply together from Chat Completions JSON, trusting none of its fields to be there. */
export class ReplyBuilder {
  private text = '';
  private readonly calls: PartialCall[] = [];
  private readonly callAtIndex = new Map<number, PartialCall>();
  private readonly reasoning: JsonRecord[] = [];
  private model: string | undefined;
  private usage: ModelReply['usage'];
  private finishReason = '';
  private hasEnded = false;

  constructor(private readonly onText: (piece: string) => void) {}

  addWhole(completion: unknown): void {
    this.addChunk(completion);
    if (!isRecord(completion) || !isList(completion.choices)) {
      throw new SyntaxError('Not a chat completion');
    }
    this.end();
  }

  addChunk(chunk: unknown): void {
    const { error, model, usage, choices } = recordOf(isList(chunk) ? chunk[0] : chunk);
    if (error) {
      throw new EndpointRefusal(undefined, error);
    }
    this.model = textOf(model) || this.model;
    const { prompt_tokens: promptTokens, completion_tokens: replyTokens } = recordOf(usage);
    if (typeof promptTokens === 'number' && typeof replyTokens === 'number') {
      this.usage = { promptTokens, replyTokens };
    }
    const choice = recordOf(isList(choices) ? choices[0] : undefined);
    this.finishReason = textOf(choice.finish_reason) || this.finishReason;
    this.addMessage(recordOf(choice.delta ?? choice.message));
    const length = this.calls.reduce((sum, call) => sum + call.arguments.length, this.text.length);
    if (length > MAX_REPLY_LENGTH) {
      throw new EndlessReply('it was given up after a million characters.');
    }
  }

  end(): void {
    this.hasEnded = true;
  }

  finish(): ModelReply {
    if (!this.hasEnded && !this.finishReason) {
      throw new BrokenReply();
    }
    // Reasoning is wanted back only with the calls that it led to, so the first of them carries it.
    const [firstCall] = this.calls;
    if (firstCall && this.reasoning.length > 0) {
      firstCall.extra = { ...firstCall.extra, reasoning_details: this.reasoning };
    }
    const note = FINISH_NOTES.get(this.finishReason);
    return {
      text: this.text,
      calls: this.calls.map(finishCall),
      ...(this.model && { model: this.model }),
      ...(this.usage && { usage: this.usage }),
      ...(note && { notes: [note] }),
    };
  }

  private addMessage({ content, refusal, tool_calls: calls, reasoning_details }: JsonRecord): void {
    addReasoning(this.reasoning, reasoning_details);
    const piece = contentText(content) + textOf(refusal);
    if (piece) {
      this.text += piece;
      this.onText(piece);
    }
    for (const call of isList(calls) ? calls : []) {
      this.addCallPiece(recordOf(call));
    }
  }

  private addCallPiece(piece: JsonRecord): void {
    const id = textOf(piece.id);
    const { name, arguments: values } = recordOf(piece.function);
    const call = this.callFor(piece.index, id, textOf(name));
    call.id ||= id;
    // Some servers repeat the name in every piece.
    call.name += name === call.name ? '' : textOf(name);
    call.arguments += isRecord(values) ? JSON.stringify(values) : textOf(values);
    const extra = Object.entries(piece).filter(
      ([field, value]) => !STANDARD_CALL_FIELDS.has(field) && value !== null,
    );
    call.extra = { ...call.extra, ...Object.fromEntries(extra) };
  }

  /** Gemini sends no index, or the same one for every call, so a new id or name also starts one. */
  private callFor(index: JsonValue | undefined, id: string, name: string): PartialCall {
    const hasIndex = typeof index === 'number';
    const open = hasIndex ? this.callAtIndex.get(index) : this.calls.at(-1);
    if (open && !startsAnother(open, id, name, hasIndex)) {
      return open;
    }
    const call = { id: '', name: '', arguments: '', extra: {} };
    this.calls.push(call);
    if (hasIndex) {
      this.callAtIndex.set(index, call);
    }
    return call;
  }
}

function startsAnother(open: PartialCall, id: string, name: string, hasIndex: boolean): boolean {
  if (!name || !open.name) {
    return false;
  }
  if (id) {
    return id !== open.id;
  }
  // A name may come in pieces, but not once the arguments have begun.
  return !hasIndex || (name !== open.name && open.arguments !== '');
}

function finishCall({ extra, ...call }: PartialCall): ModelCall {
  return Object.keys(extra).length > 0 ? { ...call, extra } : call;
}

function contentText(content: JsonValue | undefined): string {
  return isList(content)
    ? content.map((part) => textOf(recordOf(part).text)).join('')
    : textOf(content);
}

function recordOf(value: unknown): JsonRecord {
  return isRecord(value) ? value : {};
}

function textOf(value: JsonValue | undefined): string {
  return typeof value === 'string' ? value : '';
}
