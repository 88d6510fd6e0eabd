import { RequestType } from 'vscode-languageserver-protocol';
import type { View } from '../../core/features/graph/arrange';
import type { ExportFormat } from '../../core/features/graph/export';
import type { NoPicture, Picture, Source } from '../../core/features/graph/report';
import type { Refusal } from '../../core/syntax/refusal';

export interface GraphParams {
  readonly uri: string;
  /** The id of the node whose neighbourhood is wanted, if the graph is too large to draw whole. */
  readonly around?: string;
}

export interface GraphResult {
  readonly picture: Picture;
  /** In offsets, so that the client can move them along with edits that it has no picture of yet. */
  readonly sources: readonly Source[];
}

export const GraphRequest = new RequestType<GraphParams, GraphResult | NoPicture, void>(
  'agentJson/graph',
);

export const ExportGraphRequest = new RequestType<
  GraphParams & { readonly format: ExportFormat; readonly view?: View },
  string | Refusal,
  void
>('agentJson/exportGraph');
