/** What a guarantee is about: a stage that is visited, a tool that is called, or words that are said. */
export interface Subject {
  readonly kind: 'visit' | 'call' | 'say';
  /** A stage goes by its id or its unique name. */
  readonly name: string;
}

/** A call counts only if it succeeded. */
export type Earlier = Subject & { readonly kind: 'visit' | 'call' };

export type GuaranteeCondition =
  | { readonly kind: 'only-after'; readonly earlier: Earlier }
  | { readonly kind: 'only-in' | 'never-in'; readonly stages: readonly string[] }
  | { readonly kind: 'needs'; readonly variables: readonly string[] }
  | { readonly kind: 'at-most'; readonly times: number };

/** What must hold of every conversation. */
export interface Guarantee {
  readonly name: string | undefined;
  readonly subject: Subject;
  readonly conditions: readonly GuaranteeCondition[];
}

/** The same for two guarantees that say the same under one name. */
export function keyOfGuarantee(guarantee: Guarantee): string {
  return JSON.stringify(guarantee);
}

export function distinctGuarantees(guarantees: readonly Guarantee[]): Guarantee[] {
  return [...new Map(guarantees.map((each) => [keyOfGuarantee(each), each])).values()];
}

/** The names of the stages that a condition is about. */
export function stagesIn(condition: GuaranteeCondition): readonly string[] {
  if (condition.kind === 'only-after') {
    return condition.earlier.kind === 'visit' ? [condition.earlier.name] : [];
  }
  return 'stages' in condition ? condition.stages : [];
}

/** The same guarantee, with each stage under the name that `rename` gives. */
export function withStageNames(guarantee: Guarantee, rename: (name: string) => string): Guarantee {
  const inSubject = <Each extends Subject>(subject: Each): Each =>
    subject.kind === 'visit' ? { ...subject, name: rename(subject.name) } : subject;
  const conditions = guarantee.conditions.map((condition): GuaranteeCondition => {
    if (condition.kind === 'only-after') {
      return { ...condition, earlier: inSubject(condition.earlier) };
    }
    return 'stages' in condition
      ? { ...condition, stages: condition.stages.map((name) => rename(name)) }
      : condition;
  });
  return { ...guarantee, subject: inSubject(guarantee.subject), conditions };
}
