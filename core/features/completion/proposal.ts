import type { TextEdit } from '../../syntax/text-edit';

export interface Proposal {
  readonly label: string;
  readonly kind: 'key' | 'value' | 'snippet' | 'state' | 'tool' | 'variable' | 'system';
  /** A few plain words beside the label. */
  readonly detail?: string;
  /** In the markup that was asked for. */
  readonly documentation?: string;
  /** What to match the typed text against, where that is not the label. */
  readonly filterText?: string;
  /** Plain text, laid out for its place in the file. */
  readonly edit: TextEdit;
  /** The same text with tab stops, for a client that has snippets and indents them. */
  readonly snippet?: string;
  /** The comma that the member before still needs. */
  readonly comma?: TextEdit;
  /** Whether it leaves the cursor where there is more to choose from. */
  readonly leadsOn?: boolean;
}

/** `typing`: a trigger character. `narrowing`: more letters while our list is open. */
export type Occasion = 'request' | 'typing' | 'narrowing';
