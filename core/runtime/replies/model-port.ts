import type { JsonRecord } from '../../syntax/json-node';

/** Whatever answers for the agent: an endpoint, the editor's own models, or a recording. */
export interface ModelPort {
  /** Rejects with an error whose message names the cause in words fit for the user. */
  reply(request: ModelRequest, options: ReplyOptions): Promise<ModelReply>;
}

export interface ReplyOptions {
  readonly signal: AbortSignal;
  /** Gets each piece of the reply's text as it arrives. */
  readonly onText?: (piece: string) => void;
  /**
   * Gets a sentence for the user when the reply is held up, by a silence or before a retry. Each
   * replaces the last, and `undefined` says that the wait is over.
   */
  readonly onWait?: (reason: string | undefined) => void;
}

export interface ModelRequest {
  readonly system: string;
  /** Every call in here is followed by its result. */
  readonly messages: readonly ModelMessage[];
  readonly tools: readonly ModelTool[];
  readonly temperature?: number;
  /** A node's own model, in place of the file's. A model that the user chose beats both. */
  readonly model?: string;
  /** Whether words alone are no answer. */
  readonly mustCall?: boolean;
}

export type ModelMessage =
  | { readonly role: 'user'; readonly text: string }
  | { readonly role: 'assistant'; readonly text: string; readonly calls: readonly ModelCall[] }
  | { readonly role: 'tool'; readonly callId: string; readonly text: string };

export interface ModelTool {
  /** Already fit for an endpoint: see `OfferedTool.functionName`. */
  readonly name: string;
  readonly description: string;
  readonly parameters: JsonRecord;
}

export interface ModelCall {
  /** Empty where the endpoint gave none. The runtime then makes one up. */
  readonly id: string;
  readonly name: string;
  /** As the model wrote them, so possibly not JSON. */
  readonly arguments: string;
  /** Fields that the endpoint added to the call and wants back, such as a thought signature. */
  readonly extra?: JsonRecord;
}

export interface ModelReply {
  readonly text: string;
  readonly calls: readonly ModelCall[];
  /** The model that really answered. */
  readonly model?: string;
  readonly usage?: { readonly promptTokens: number; readonly replyTokens: number };
  /** What the user should know about this reply: it was cut short, a setting was dropped. */
  readonly notes?: readonly string[];
}
