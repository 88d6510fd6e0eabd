import { isList, isRecord, type JsonRecord, type JsonValue } from '../syntax/json-node';

/** The field that arrives in pieces, for each type of block that has one. */
const STREAMED_FIELDS = new Map<JsonValue | undefined, string>([
  ['reasoning.text', 'text'],
  ['reasoning.summary', 'summary'],
]);

/**
 * Adds a chunk's `reasoning_details` to the blocks so far. OpenRouter wants them back whole, since
 * a signature covers all of a block's text.
 */
export function addReasoning(blocks: JsonRecord[], pieces: JsonValue | undefined): void {
  for (const piece of isList(pieces) ? pieces.filter(isRecord) : []) {
    const last = blocks.at(-1);
    const field = STREAMED_FIELDS.get(piece.type);
    if (last && field && continues(last, piece)) {
      const given = Object.entries(piece).filter(([, value]) => value !== null && value !== '');
      const joined = [last[field], piece[field]].filter((text) => typeof text === 'string');
      blocks[blocks.length - 1] = {
        ...last,
        ...Object.fromEntries(given),
        [field]: joined.join(''),
      };
    } else {
      blocks.push(piece);
    }
  }
}

/** Streams may give every block the same index, so the type and a closing signature count too. */
function continues(block: JsonRecord, piece: JsonRecord): boolean {
  const isClosed = Boolean(block.signature) && block.signature !== piece.signature;
  return block.type === piece.type && block.index === piece.index && !isClosed;
}
