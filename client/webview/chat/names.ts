import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { StageId } from '../../../core/model/agent';
import { titleOf, type NodeNames } from '../../../core/runtime/log/node-names';

export const NodeNamesContext = createContext<NodeNames>(undefined);

/** How the page speaks of the places that a call can be in. */
export interface Names {
  readonly nodes: NodeNames;
  readonly noun: 'state' | 'node';
  readonly title: (id: StageId) => string;
  /** For a list to pick from, where two nodes of one title must differ. */
  readonly distinctTitle: (id: StageId) => string;
}

export function useNames(): Names {
  const nodes = useContext(NodeNamesContext);
  const title = (id: StageId): string => titleOf(nodes, id);
  const distinctTitle = (id: StageId): string => {
    const own = title(id);
    return nodes?.some((node) => node.title === own && node.id !== id) ? `${own} (${id})` : own;
  };
  return { nodes, noun: nodes ? 'node' : 'state', title, distinctTitle };
}
