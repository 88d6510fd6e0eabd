import { propertiesOf, type JsonNode } from '../syntax/json-node';

/** The same for values that mean the same, whatever their layout, escapes and order of keys. */
export function fingerprintOf(node: JsonNode | undefined): string {
  switch (node?.kind) {
    case 'array':
      return `[${node.items.map(fingerprintOf).join()}]`;
    case 'object': {
      const properties = propertiesOf(node).map(
        ({ key, value }) => `${fingerprintOf(key)}:${fingerprintOf(value)}`,
      );
      return `{${properties.sort().join()}}`;
    }
    default:
      return JSON.stringify(node?.value ?? null);
  }
}
