/** How one platform's states or flows differ from the others. The records are in dialects/. */
export interface Dialect {
  readonly id: 'retell' | 'dialgem';
  readonly kind: 'states' | 'flow';
  /** What a stage is called in messages. */
  readonly stageNoun: 'state' | 'node';
  /** The platform's name in messages. */
  readonly label: string;
  readonly keys: DialectKeys;
  /** What the names of states and tools must match, with the rule in words. */
  readonly names?: { readonly pattern: RegExp; readonly rule: string };
  /** The agent type that must come with states, where agents have types. */
  readonly multiPromptType?: string;
  /** Otherwise the first state is the default. */
  readonly requiresStartingState: boolean;
  readonly requiresEdgeDescription: boolean;
  readonly refusesDuplicateDestinations: boolean;
  /** Whether a state's tool may take the place of a general tool of the same name. */
  readonly stateToolsReplaceGeneralTools: boolean;
  /** Otherwise the agent may have general tools that its file does not show. */
  readonly fileHoldsGeneralTools: boolean;
  /** The most tokens that the general prompt, the general tools and one state may add up to. */
  readonly tokenLimit?: number;
  /** Above this many tokens a turn is billed extra. */
  readonly billingTokens?: number;
  readonly defaultModel?: string;
  readonly defaultTemperature: number;
  /** The header that carries the signature of a custom tool's request. */
  readonly signatureHeader: string;
  /** Under which key of `call` that request carries the variables. */
  readonly webhookVariablesKey: string;
}

/** The keys that the dialects spell differently. */
export interface DialectKeys {
  readonly generalPrompt: string;
  readonly start: string;
  readonly openingMessage: string;
  readonly model: string;
  readonly temperature: string;
  /** An object that takes the place of the model and the temperature. */
  readonly modelConfig?: string;
  readonly toolType: string;
}
