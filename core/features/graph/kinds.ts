/** How each kind of a flow's node is shown. Kinds that do the same sort of work share a colour. */
export const NODE_KINDS = {
  talk: { name: 'Conversation', icon: 'speech', colour: 'talk' },
  say: { name: 'Fixed text', icon: 'quote', colour: 'talk' },
  subagent: { name: 'Subagent', icon: 'person', colour: 'talk' },
  digit: { name: 'Press digit', icon: 'keypad', colour: 'action' },
  function: { name: 'Function', icon: 'tool', colour: 'action' },
  code: { name: 'Code', icon: 'code', colour: 'action' },
  mcp: { name: 'MCP', icon: 'plug', colour: 'action' },
  sms: { name: 'SMS', icon: 'letter', colour: 'action' },
  extract: { name: 'Extraction', icon: 'funnel', colour: 'logic' },
  branch: { name: 'Branch', icon: 'diamond', colour: 'logic' },
  component: { name: 'Component', icon: 'stack', colour: 'component' },
  leave: { name: 'Component end', icon: 'back', colour: 'component' },
  transfer: { name: 'Transfer', icon: 'handover', colour: 'ending' },
  swap: { name: 'Agent swap', icon: 'swap', colour: 'ending' },
  end: { name: 'End', icon: 'ending', colour: 'ending' },
  unknown: { name: 'Unknown type', icon: 'question', colour: 'muted' },
} as const;

export type NodeKind = keyof typeof NODE_KINDS;

/** An edge that enters a component is not in the file. Its condition is the component's name. */
export type EdgeKind =
  'model' | 'equation' | 'enter' | 'always' | 'else' | 'skip' | 'success' | 'failure';

/** Whether an edge is taken only when nothing else is, or something has failed. */
export function isFallback({ kind }: { readonly kind?: EdgeKind }): boolean {
  return kind === 'else' || kind === 'failure';
}
