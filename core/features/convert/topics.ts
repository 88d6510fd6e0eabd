/** Each way in which a flow can differ from its source, the most important first. */
export const TOPICS = {
  'flow-error': {
    title: 'Errors that block the import',
    why: 'The source did not have these.',
    advice: 'Mend them in the flow.',
  },
  'retired-tool': {
    title: 'Retired tools block the import',
    why: 'They were carried over as they are, and Retell no longer saves them.',
    advice: 'Connect Cal.com in the dashboard, and replace each with a tool of that integration.',
  },
  'speech-model': {
    title: 'The speech-to-speech model is not carried over',
    why: 'We know of no place for it in a flow, so the agent will sound different.',
    advice: 'Choose the model in the dashboard after the import.',
  },
  'unlisted-tools': {
    title: 'General tools may be missing',
    why: 'A file that does not list them may be only an update to an agent that has some.',
    advice: 'If the agent has general tools, export all of it and convert that.',
  },
  'move-after-tool': {
    title: 'No move straight after a tool',
    why: 'A state could call a tool and move on in the same turn. Its node answers first, and moves only once the caller has spoken again.',
    advice:
      'If the next node should speak first, run that tool in a function node, which moves on the result. Otherwise have the prompt end the turn with a question.',
  },
  'function-node': {
    title: 'These could be function nodes',
    why: 'Each seems to be there only to call one tool and move on.',
    advice:
      'In the flow, put the cursor in the node, and choose "Make … a function node" under Refactor.',
  },
  'move-on-arrival': {
    title: 'No move on arrival',
    why: 'A state could pass the call straight on if the caller had already said enough. Its node speaks and waits first, so the caller may be asked again.',
    advice:
      'Where callers often say it all at once, add an edge that goes past the node. A node that only routes should be a branch node.',
  },
  'required-value': {
    title: 'Required values are no longer required',
    why: 'The model had to supply them in order to move. Now the call moves first, and an extraction node then takes what was said, which may be nothing.',
    advice: "Say in the edge's condition that the caller has given them.",
  },
  'optional-value': {
    title: 'Optional values are always set',
    why: 'One that the caller never gave used to keep its default or earlier value. An extraction may overwrite it with empty text.',
    advice: 'Check that the prompts which use them can do with empty text.',
  },
  'value-type': {
    title: 'Values of a type that extraction lacks',
    why: 'An extraction gives text, a number, true or false, or one of several texts.',
    advice: "Describe the form that you need in the variable's description.",
  },
  opening: {
    title: 'The opening is a node of its own',
    why: "It has a copy of the starting state's edges, so that the caller's first line can still move the call. That line is judged by the conditions alone, without the state's prompt.",
    advice:
      'Keep the two sets of edges alike. If no caller may get past that state, delete the copies.',
  },
  'dead-end': {
    title: 'Nodes in which the call can neither go on nor end',
    why: 'The states had no way out either, and no hang-up was invented. The flow gets the warning "dead-end" for them.',
    advice: 'Add an edge to an end node, unless the caller is meant to hang up.',
  },
  'self-edge': {
    title: 'Edges to their own state are left out',
    why: 'A flow may have none. The call stays in a node anyway, but values that such an edge passed are no longer stored.',
    advice: 'To store them, give the node a tool that extracts variables.',
  },
  'previous-node': {
    title: 'The previous node may be an added one',
    why: 'After the opening or an extraction, "previous_node" names that node, and not the state before it.',
    advice: 'Check what the text does with the name.',
  },
  'flow-warning': {
    title: 'Warnings in the flow',
    why: 'Checking the flow finds these. Most are mistakes that the source has too.',
    advice: 'Mend them in the flow before it takes calls.',
  },
  voice: {
    title: "The agent's own settings are missing",
    why: 'The file holds only the LLM. The voice, language, webhooks and call analysis belong to the agent around it.',
    advice: 'Export the agent from the dashboard and convert that, or set them after the import.',
  },
  'left-out': {
    title: 'Left out',
    why: 'A flow has no place for these.',
    advice: 'If one of them matters, say it in a prompt or a description.',
  },
  'filled-in': {
    title: 'Filled in',
    why: 'A flow needs a text here, and the source had none.',
    advice: 'Write a better one if you can.',
  },
  'copied-tool': {
    title: 'General tools that are copied into each node',
    why: 'A flow can share only custom tools between its nodes.',
    advice: 'When you change one, change each copy.',
  },
  reworded: {
    title: 'Words that changed',
    why: 'A flow has no transition tools, and its own names for two system variables. All other words are as they were.',
    advice: 'Check that each sentence still reads well.',
  },
  'old-id': {
    title: 'Ties to the old agent are left out',
    why: 'The import makes a new agent, and the old one goes on taking calls.',
    advice: 'Once the flow is tested, point your numbers and your code at the new agent.',
  },
} as const;

export type Topic = keyof typeof TOPICS;

export const TOPIC_ORDER = Object.keys(TOPICS) as Topic[];
