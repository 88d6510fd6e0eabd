import type { AgentCalls } from '../../core/api/calls/report-calls';
import type { ProblemGroup } from '../../core/calls/report';
import { afterEdit } from '../../core/features/graph/sources';
import type { Agent } from '../../core/model/agent';
import { graphBasisOf } from '../../core/symbols/bases';
import type { Span } from '../../core/syntax/span';
import type { TextEdit } from '../../core/syntax/text-edit';

/** A report, kept true of the agent's text for as long as only its prose is edited. */
export class Reading {
  #places: readonly { readonly cause: ProblemGroup; readonly target: Span }[];
  #isEdited = false;
  #hasLostPlace = false;

  /** `basis` is that of the editor's own reading of the text that the report is about. */
  constructor(
    readonly result: AgentCalls,
    private readonly basis: object,
  ) {
    this.#places = result.report.problems.map((cause) => ({ cause, target: cause.span }));
  }

  follow(edit: TextEdit): void {
    const { start, end } = edit.span;
    this.#isEdited = true;
    this.#hasLostPlace ||= this.#places.some(
      ({ target }) => start <= target.start && target.start < end,
    );
    this.#places = afterEdit(this.#places, edit);
  }

  placeOf(cause: ProblemGroup): Span | undefined {
    return this.#places.find((place) => place.cause === cause)?.target;
  }

  holdsFor(agent: Agent, text: string | undefined): boolean {
    // A document that was closed and opened again has a new basis, though nothing has changed.
    const isUntouched = !this.#isEdited && text === this.result.agentText;
    return isUntouched || (!this.#hasLostPlace && graphBasisOf(agent) === this.basis);
  }
}
