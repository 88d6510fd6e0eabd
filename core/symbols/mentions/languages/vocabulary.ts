/**
 * What we know of one language that prompts are written in. Each entry is a list of words and
 * phrases in lower case, with commas between them. Prompts mix languages, so all apply at once.
 */
export interface Vocabulary {
  // Verbs that lead to a name, in the forms that give an order.

  /** Nearly always about states: "transition to x". */
  readonly transition: string;
  /** As often about steps, topics and places: "go to x". */
  readonly move: string;
  /** Mostly about people and departments: "transfer to x". */
  readonly handOver: string;
  /** About tools and telephones: "call x". */
  readonly call: string;
  /** About tools and anything else: "use x". */
  readonly use: string;
  /** About variables: "set x". */
  readonly store: string;

  // The same verbs in forms that give no order: "after calling x".

  readonly transitionTold: string;
  readonly moveTold: string;
  readonly callTold: string;

  /** After one of the `actions`, these name what to do it with: "book it using x". */
  readonly means: string;

  /** More verbs for that. They also start the names of values, such as `email_address`. */
  readonly errands: string;

  // What may stand between a verb and its name, in this order.

  readonly fillers: string;
  readonly directions: string;
  readonly articles: string;

  // Nouns that say what a name stands for: "the x state".

  readonly stateNouns: string;
  /** People say these of states, and of parts of one prompt. */
  readonly stepNouns: string;
  readonly toolNouns: string;
  readonly variableNouns: string;

  // Words around a name.

  /** After one of these the name is complete, unlike in "go to billing questions". */
  readonly phraseEnds: string;
  /** What follows is a value, which may only look like a name: "the intent is x". */
  readonly comparisons: string;
  /** Near these, a state is part of an address. */
  readonly addressWords: string;

  // Words that stand where a name could, and are none.

  /** "The next state", "transition to voicemail". */
  readonly nonNames: string;
  /** The last word of a blank to fill: `[phone_number]`. */
  readonly blanks: string;
  /** The first word of a typical tool's name, which tells `check_stock` from `order_id`. */
  readonly actions: string;

  // What makes a sentence an order, or something else.

  /** May stand before an order's verb: "you must always call x". */
  readonly urgings: string;
  /** Join an order to the one before it. */
  readonly connectors: string;
  /** These end the reach of a prohibition: "Do not guess, just call x". */
  readonly contrasts: string;
  /** Join an order to its condition. */
  readonly consequences: string;
  readonly conditions: string;
  /** Stand for a whole condition: "Yes: x". */
  readonly branches: string;
  /** Start another branch, which does not build on the one before it. */
  readonly alternatives: string;
  /** A verb right after one of these gives no order: "they call", "want to go". */
  readonly subjects: string;
  /** Start a clause about something else: "the slot that they booked". */
  readonly relatives: string;
  /** Those that do not end in "ed". */
  readonly participles: string;
  readonly prohibitions: string;
  /** The clause tells how things are, were or will be. */
  readonly narration: string;
  /** Start a clause that is passed on to the caller: "say that you will check". */
  readonly reporting: string;
  /** Right after a name, these make it the subject: "transition to x is automatic". */
  readonly predicates: string;
  /** The sentence, or all under the heading, is not about here and now. */
  readonly asides: string;
  /** The same, in headings only. */
  readonly asideHeadings: string;
  /** Start a list of cases: "if it is urgent, e.g. a leak, call x". */
  readonly examples: string;
  /** An order of the general prompt with one of these must be possible in every state. */
  readonly everywhere: string;

  // What shows that the caller is to hear a tool's result.

  readonly telling: string;
  readonly results: string;
  /** What is said whatever the result. */
  readonly pleasantries: string;
  /** The first word of the name or the description of a tool that is run for its result. */
  readonly lookUps: string;
}
