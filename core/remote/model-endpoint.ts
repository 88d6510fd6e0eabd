import type { ModelPort, ModelReply, ModelRequest, ReplyOptions } from '../runtime/model-port';
import { quote, quoteList } from '../syntax/wording';
import { chatBody } from './chat-request';
import { concessionFor, concessionNotes, type Concession } from './concessions';
import { getModels, postChat, type EndpointAccess } from './endpoint-client';
import { explain, ModelError, refusalIn, type WaysOut } from './endpoint-failure';
import { endpointAddress } from './endpoint-url';
import { fileModel, sameModelAmong, type ModelSource } from './model-names';
import { truncationNotes } from './truncation';

/** An OpenAI-compatible endpoint, and what we have learnt about its models. */
export class ModelEndpoint {
  private readonly concessions = new Map<string, Set<Concession>>();
  /** For a file's model that the endpoint does not know by that name, the one to ask instead. */
  private readonly standIns = new Map<string | undefined, string>();

  constructor(
    private readonly access: EndpointAccess,
    private readonly waysOut: WaysOut,
  ) {}

  models(signal: AbortSignal): Promise<string[]> {
    return this.explained(signal, () => getModels(this.access, signal));
  }

  portForModel(model: string): ModelPort {
    return {
      reply: (request, options) =>
        this.explained(options.signal, () => this.ask(model, request, options)),
    };
  }

  /** Asks the file's model or, where the endpoint has just one model, that one. */
  portForFile(agent: ModelSource): ModelPort {
    return {
      reply: (request, options) =>
        this.explained(options.signal, () => this.askFileModel(fileModel(agent), request, options)),
    };
  }

  private get address(): string {
    return endpointAddress(this.access.baseUrl);
  }

  private async askFileModel(
    wanted: string | undefined,
    request: ModelRequest,
    options: ReplyOptions,
  ): Promise<ModelReply> {
    let model = this.standIns.get(wanted);
    // Asking comes before listing, since many endpoints serve models that they do not list.
    if (wanted && !model) {
      try {
        return await this.ask(wanted, request, options);
      } catch (error) {
        const refusal = refusalIn(error);
        if (!refusal?.blamesModel) {
          throw error;
        }
        const problem = `${this.address} does not have the file's model, ${quote(wanted)}${refusal.http}.`;
        model = await this.findStandIn(wanted, problem, options.signal);
      }
    }
    model ??= await this.findStandIn(
      undefined,
      `The file names no model to ask ${this.address} for.`,
      options.signal,
    );
    const reply = await this.ask(model, request, options);
    this.standIns.set(wanted, model);
    return wanted && !sameModelAmong([model], wanted)
      ? withNotes(reply, [
          `The endpoint lacks the file's model, ${quote(wanted)}, so ${quote(model)} answers.`,
        ])
      : reply;
  }

  private async findStandIn(
    wanted: string | undefined,
    problem: string,
    signal: AbortSignal,
  ): Promise<string> {
    const offered = await getModels(this.access, signal).catch((error: unknown) => {
      if (refusalIn(error)?.status !== 404) {
        throw error;
      }
      return [];
    });
    const same = wanted ? sameModelAmong(offered, wanted) : undefined;
    const standIn = same ?? (offered.length === 1 ? offered[0] : undefined);
    if (standIn) {
      return standIn;
    }
    const choices = offered.length > 0 ? ` It has ${quoteList(offered)}.` : '';
    throw new ModelError(`${problem} ${this.waysOut.model}${choices}`);
  }

  private async ask(
    model: string,
    request: ModelRequest,
    options: ReplyOptions,
    made = new Set(this.concessions.get(model)),
  ): Promise<ModelReply> {
    try {
      const reply = await postChat(this.access, chatBody(request, model, made), options);
      // Only now is it certain that the concessions were what the model wanted.
      this.concessions.set(model, made);
      const notes = [...concessionNotes(made, request), ...truncationNotes(request, reply)];
      return withNotes({ model, ...reply }, notes);
    } catch (error) {
      const refusal = refusalIn(error);
      const concession = refusal && concessionFor(refusal, made);
      if (!concession) {
        throw error;
      }
      return this.ask(model, request, options, made.add(concession));
    }
  }

  private async explained<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    if (/[^ -~]/.test(this.access.key ?? '')) {
      throw new ModelError(`The API key holds a character that no key has. ${this.waysOut.key}`);
    }
    try {
      return await work();
    } catch (error) {
      signal.throwIfAborted();
      throw explain(error, this.access, this.waysOut);
    }
  }
}

function withNotes(reply: ModelReply, more: readonly string[]): ModelReply {
  return more.length > 0 ? { ...reply, notes: [...(reply.notes ?? []), ...more] } : reply;
}
