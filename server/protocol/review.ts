import { RequestType } from 'vscode-languageserver-protocol';
import type { LinkedReview, NoReview } from '../../core/features/review/review-files';

export interface ReviewParams {
  /** The newer version: an open document. */
  readonly uri: string;
  readonly oldText: string;
}

export const ReviewRequest = new RequestType<ReviewParams, LinkedReview | NoReview, void>(
  'agentJson/review',
);
