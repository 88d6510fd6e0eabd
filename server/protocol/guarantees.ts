import { RequestType } from 'vscode-languageserver-protocol';
import type { Guarantee } from '../../core/model/guarantee';

/** Those of the agent in this file. */
export const GuaranteesRequest = new RequestType<
  { readonly uri: string },
  readonly Guarantee[],
  void
>('agentJson/guarantees');
