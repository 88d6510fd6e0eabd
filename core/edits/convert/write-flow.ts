import { FLOW_KEYS, KEYS } from '../../dialects/keys';
import { EXPORTED_FLOW_KEY } from '../../dialects/wrappers';
import type { Agent } from '../../model/agent';
import { writeJson } from '../../syntax/exact-json';
import { printableLines } from '../../syntax/printable';
import { Carrier, type Remark, type Rewording } from './carrier';
import { writeNodes, type Correspondence } from './nodes';
import { exportSettings, flowSettings } from './settings';

interface Position {
  readonly x: number;
  readonly y: number;
}

export interface WrittenFlow {
  /** A dashboard export, with its nodes at these positions. */
  readonly textWith: (positions: ReadonlyMap<string, Position>) => string;
  readonly correspondence: Correspondence;
  readonly remarks: readonly Remark[];
}

/** The room that the dashboard's mark for the beginning takes, left of the start node. */
const BEGIN_MARK_WIDTH = 240;

/** The flow for a Retell agent that has no errors. */
export function writeFlow(agent: Agent, rewordings: readonly Rewording[]): WrittenFlow {
  const carrier = new Carrier(rewordings);
  const around = exportSettings(agent, carrier);
  const settings = flowSettings(agent, carrier);
  const { nodes, tools, ...correspondence } = writeNodes(agent, carrier);
  const start = correspondence.opening ?? correspondence.first;

  const textWith = (positions: ReadonlyMap<string, Position>): string => {
    const begin = positions.get(start);
    const flow = {
      ...settings,
      [KEYS.tools]: tools,
      [FLOW_KEYS.startNode]: start,
      begin_tag_display_position: begin && { x: begin.x - BEGIN_MARK_WIDTH, y: begin.y },
      [FLOW_KEYS.nodes]: nodes.map((node) => ({
        ...node,
        [FLOW_KEYS.position]: positions.get(node.id),
      })),
    };
    return `${printableLines(writeJson({ ...around, [EXPORTED_FLOW_KEY]: flow }, 2))}\n`;
  };
  return { textWith, correspondence, remarks: carrier.remarks };
}
