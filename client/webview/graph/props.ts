import type { Content, Intent, Marks, PageState } from '../../graph/protocol';

export type Preferences = Omit<PageState, 'version' | 'uri'>;

export interface PageProps {
  readonly content: Content | undefined;
  readonly marks: Marks;
  readonly preferences: Preferences;
  readonly prefer: (changes: Partial<Preferences>) => void;
  readonly post: (intent: Intent) => void;
}
