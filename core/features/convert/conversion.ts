import type { Correspondence } from '../../edits/convert/nodes';
import type { Place } from '../../syntax/lines';
import type { Refusal } from '../../syntax/refusal';
import type { Topic } from './topics';

/** A flow and how it differs from its source, as plain data. */
export interface Conversion {
  /** The text of a dashboard export. */
  readonly flow: string;
  readonly states: number;
  readonly nodes: number;
  readonly correspondence: Correspondence;
  /** The most important first. */
  readonly differences: readonly DifferenceGroup[];
  readonly tokens: readonly TokenChange[];
}

export interface DifferenceGroup {
  readonly kind: Topic;
  readonly title: string;
  readonly why: string;
  readonly advice: string;
  /** In the source. */
  readonly places: readonly (Place & { readonly text: string })[];
}

/** What the model is given in one node, before any conversation. */
export interface TokenChange {
  readonly node: string;
  /** `null` for a node that was added. */
  readonly before: number | null;
  readonly after: number;
}

export interface NotConverted extends Refusal {
  readonly hasErrors?: true;
}
