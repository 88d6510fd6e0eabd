import type { NodeType } from '../../dialects/flows/read-node';
import type { EdgeKind, NewEquation } from '../../edits/flows/flow-edges';
import { whyNotNewName, type NameKind } from '../../edits/new-names';
import { conditionInWords, destinationTitle } from '../../features/navigation/exit-words';
import { mentionOf } from '../../features/refactors/refactors';
import type { Agent, Exit, Stage } from '../../model/agent';
import type { Tool } from '../../model/tool';
import { quote, quoteList } from '../../syntax/wording';
import { FileError } from '../files';
import { findStage, type AgentAt } from '../find-stage';

/** What the editor would ask in its dialogues. Each action takes a few. */
export interface RefactorArguments {
  readonly state?: string;
  readonly to?: string;
  /** The id of an edge, or the name of its destination. */
  readonly edge?: string;
  readonly name?: string;
  /** A prompt, a condition or a description. */
  readonly text?: string;
  readonly type?: NodeType;
  readonly when?: EdgeKind;
  readonly equations?: readonly NewEquation[];
  readonly join?: 'all' | 'any';
  readonly tool?: string;
  readonly url?: string;
  readonly component?: string;
}

type Key = keyof RefactorArguments;

/** Finds what the arguments of a refactor name. Whatever it cannot find, it throws as a `FileError`. */
export class Request {
  readonly agent: Agent;
  private readonly read = new Set<string>();

  constructor(
    private readonly at: AgentAt,
    private readonly action: string,
    private readonly given: RefactorArguments,
  ) {
    this.agent = at.agent;
  }

  optional<Name extends Key>(key: Name): RefactorArguments[Name] {
    this.read.add(key);
    return this.given[key];
  }

  required<Name extends Key>(key: Name): NonNullable<RefactorArguments[Name]> {
    return this.optional(key) ?? this.refuse(`${this.action} needs ${quote(key)}.`);
  }

  stage(key: 'state' | 'to'): Stage {
    return findStage(this.at, this.required(key));
  }

  optionalStage(key: 'state' | 'to'): Stage | undefined {
    return this.optional(key) === undefined ? undefined : this.stage(key);
  }

  newName(key: 'name' | 'tool', kind: NameKind, taken: readonly (string | undefined)[]): string {
    const name = this.required(key).trim();
    this.refuseIf(whyNotNewName(this.agent, kind, name, taken));
    return name;
  }

  /** By its id, or by where it leads. A stage's only exit needs neither. */
  exitOf(stage: Stage, to: Stage | undefined): Exit {
    const id = this.optional('edge');
    const leading = stage.exits.filter((exit) => !to || exit.to === to.id);
    const named = leading.filter(
      (exit) => id === undefined || exit.id === id || destinationTitle(this.agent, exit) === id,
    );
    const [exit, other] = named;
    if (exit && !other) {
      return exit;
    }
    const choices = (other ? named : stage.exits).map(
      (each) =>
        `${quote(each.id)} (to ${quote(destinationTitle(this.agent, each) ?? '')}, if ${quote(conditionInWords(each) ?? '')})`,
    );
    const advice = choices.length > 0 ? ` Give "edge" as one of ${choices.join(', ')}.` : '';
    const problem = other ? 'more than one such edge' : 'no such edge';
    return this.refuse(`${mentionOf(this.agent, stage)} has ${problem}.${advice}`);
  }

  /** By its name or its id. */
  optionalTool(among: readonly Tool[]): Tool | undefined {
    const wanted = this.required('tool');
    return among.find(({ name, key }) => name?.value === wanted || key?.value === wanted);
  }

  tool(among: readonly Tool[], holder: string): Tool {
    const names = among.flatMap(({ name }) => name?.value ?? []);
    const advice = names.length > 0 ? ` There are ${quoteList(names)}.` : '';
    return (
      this.optionalTool(among) ??
      this.refuse(`There is no tool ${quote(this.required('tool'))} ${holder}.${advice}`)
    );
  }

  /** An argument that was passed over would look as if it had been used. */
  refuseUnread(): void {
    const unread = Object.entries(this.given)
      .filter(([key, value]) => value !== undefined && !this.read.has(key))
      .map(([key]) => key);
    if (unread.length > 0) {
      const taken = quoteList([...this.read], Infinity);
      this.refuse(`Here ${this.action} has no use for ${quoteList(unread)}. It takes ${taken}.`);
    }
  }

  refuseIf(reason: string | undefined): void {
    if (reason !== undefined) {
      this.refuse(reason);
    }
  }

  refuse(reason: string): never {
    throw new FileError(this.at.path, reason);
  }
}
