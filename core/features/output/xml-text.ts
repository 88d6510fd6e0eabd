import { printableLines } from '../../syntax/printable';

/** XML 1.0 has no way to write these, nor most control characters. */
const NO_CHARACTER = /[\p{Cs}\uFFFE\uFFFF]/gu;

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
};

/** Text that stays text in XML or HTML: inside an element, or in an attribute's double quotes. */
export function escapeXml(text: string): string {
  return printableLines(text)
    .replace(NO_CHARACTER, '\uFFFD')
    .replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}
