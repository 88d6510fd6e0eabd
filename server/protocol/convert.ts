import { RequestType } from 'vscode-languageserver-protocol';
import type { Conversion, NotConverted } from '../../core/features/convert/conversion';

/** Takes the agent's URI. */
export const CONVERT_COMMAND = 'agentJson.convertToFlow';

export const ConvertRequest = new RequestType<
  { readonly text: string },
  Conversion | NotConverted,
  void
>('agentJson/convert');
