import { fillPlaceholders, type VariableLookup } from '../syntax/placeholders';

export type Fill = (text: string) => string;

/** Without variables, texts stay as they are written. */
export function fillFrom(variables?: VariableLookup): Fill {
  return (text) => (variables ? fillPlaceholders(text, variables) : text);
}
