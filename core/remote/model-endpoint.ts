import type {
  ModelPort,
  ModelReply,
  ModelRequest,
  ReplyOptions,
} from '../runtime/replies/model-port';
import { quote, quoteList } from '../syntax/wording';
import { chatBody } from './chat-request';
import { concede, concessionFor, concessionNotes, type Concession } from './concessions';
import { withinDeadlines, type ReplyWatch } from './deadlines';
import { getModels, postChat } from './endpoint-client';
import { explain, ModelError, refusalIn, type WaysOut } from './endpoint-failure';
import { endpointAddress } from './endpoint-url';
import { fileModel, sameModelAmong, type ModelSource } from './model-names';
import type { EndpointAccess } from './transport';
import { truncationNotes } from './truncation';

/** An OpenAI-compatible endpoint, and what we have learnt about its models. */
export class ModelEndpoint {
  private readonly concessions = new Map<string, Set<Concession>>();
  /** For a file's model that the endpoint does not know by that name, the one to ask instead. */
  private readonly standIns = new Map<string | undefined, string>();

  constructor(
    private readonly access: EndpointAccess,
    private readonly waysOut: WaysOut,
    /** Asked for each reply, since a setting can change while the endpoint is in use. */
    private readonly timeoutSeconds: () => number,
  ) {}

  models(signal: AbortSignal): Promise<string[]> {
    return this.explained({ signal }, (watch) => getModels(this.access, watch));
  }

  portForModel(model: string): ModelPort {
    return {
      reply: (request, options) =>
        this.explained(options, (watch) => this.ask(model, request, watch)),
    };
  }

  /** Asks the file's model or, where the endpoint has just one model, that one. */
  portForFile(agent: ModelSource): ModelPort {
    return {
      reply: (request, options) =>
        this.explained(options, (watch) =>
          this.askFileModel(request.model ?? fileModel(agent), request, watch),
        ),
    };
  }

  private get address(): string {
    return endpointAddress(this.access.baseUrl);
  }

  private async askFileModel(
    wanted: string | undefined,
    request: ModelRequest,
    watch: ReplyWatch,
  ): Promise<ModelReply> {
    let model = this.standIns.get(wanted);
    // Asking comes before listing, since many endpoints serve models that they do not list.
    if (wanted && !model) {
      try {
        return await this.ask(wanted, request, watch);
      } catch (error) {
        const refusal = refusalIn(error);
        if (!refusal?.blamesModel) {
          throw error;
        }
        const problem = `${this.address} does not have the file's model, ${quote(wanted)}${refusal.http}.`;
        model = await this.findStandIn(wanted, problem, watch);
      }
    }
    model ??= await this.findStandIn(
      undefined,
      `The file names no model to ask ${this.address} for.`,
      watch,
    );
    const reply = await this.ask(model, request, watch);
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
    watch: ReplyWatch,
  ): Promise<string> {
    const offered = await getModels(this.access, watch).catch((error: unknown) => {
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
    watch: ReplyWatch,
    made = new Set(this.concessions.get(model)),
  ): Promise<ModelReply> {
    try {
      const reply = await postChat(this.access, chatBody(request, model, made), watch);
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
      return this.ask(model, request, watch, concede(made, concession));
    }
  }

  private async explained<T>(
    options: ReplyOptions,
    work: (watch: ReplyWatch) => Promise<T>,
  ): Promise<T> {
    if (/[^ -~]/.test(this.access.key ?? '')) {
      throw new ModelError(`The API key holds a character that no key has. ${this.waysOut.key}`);
    }
    const limit = {
      who: this.address,
      seconds: this.timeoutSeconds(),
      wayOut: this.waysOut.timeout,
    };
    try {
      return await withinDeadlines(limit, options, work);
    } catch (error) {
      options.signal.throwIfAborted();
      throw explain(error, this.access, this.waysOut);
    }
  }
}

function withNotes(reply: ModelReply, more: readonly string[]): ModelReply {
  return more.length > 0 ? { ...reply, notes: [...(reply.notes ?? []), ...more] } : reply;
}
