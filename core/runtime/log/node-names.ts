import type { Agent, StageId } from '../../model/agent';

/** What a log keeps of a flow's node, so that it can be read without the file. */
export interface NodeName {
  readonly id: StageId;
  /** The id as the platform logs it, without the component's. */
  readonly key: string;
  readonly title: string;
}

/** Absent unless the agent is a flow: a state's id is its name. */
export type NodeNames = readonly NodeName[] | undefined;

export function nodeNamesOf({ dialect, stages }: Agent): NodeNames {
  return dialect.kind === 'flow'
    ? stages.map(({ id, key, title }) => ({ id, key: key?.value ?? id, title }))
    : undefined;
}

/** Today's names, and those of the nodes that have gone. */
export function withGoneNodes(today: NodeNames, before: NodeNames): NodeNames {
  const ids = new Set(today?.map(({ id }) => id));
  return today && [...today, ...(before ?? []).filter(({ id }) => !ids.has(id))];
}

export function nameOf(nodes: NodeNames, id: StageId): NodeName {
  return nodes?.find((node) => node.id === id) ?? { id, key: id, title: id };
}

export function titleOf(nodes: NodeNames, id: StageId): string {
  return nameOf(nodes, id).title;
}
