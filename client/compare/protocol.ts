import type { Review } from '../../core/features/review/review';

/** With both a review and a problem, the review is the last good one. */
export interface Content {
  readonly state: PageState;
  /** What the two versions are called. */
  readonly labels: { readonly before: string; readonly after: string };
  readonly isUnsaved: boolean;
  readonly review?: Review;
  readonly problem?: string;
}

export type Intent =
  | { readonly type: 'reveal'; readonly id: string; readonly takesFocus: boolean }
  | { readonly type: 'open-file' | 'compare-with-file' | 'compare-with-platform' };

/** What outlives a reload of the window. */
export interface PageState {
  readonly version: 1;
  readonly uri: string;
  /** The file that it is compared with. Absent for HEAD and for the platform. */
  readonly oldUri?: string;
  readonly isWithPlatform?: boolean;
}
