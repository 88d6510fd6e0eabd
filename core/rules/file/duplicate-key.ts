import { removeMember } from '../../edits/change';
import { toEdits } from '../../edits/to-edits';
import { cachedByContent } from '../../syntax/cached';
import { childrenOf, propertiesOf, type JsonNode, type JsonObject } from '../../syntax/json-node';
import { isIntact, type JsonTree } from '../../syntax/json-tree';
import { quote } from '../../syntax/wording';
import { repeatsIn } from '../repeats';
import type { FileRule, Report } from '../rule';

export const duplicateKey: FileRule = {
  id: 'duplicate-key',
  severity: 'warning',
  reason: 'When an object has a key twice, the last value wins and the others are lost unseen.',
  bad: '{\n  "general_prompt": "Take bookings.",\n  "general_prompt": "Be brief."\n}',
  good: '{\n  "general_prompt": "Take bookings. Be brief."\n}',

  checkFile({ tree }) {
    const objects = tree.root && isIntact(tree) ? objectsWithRepeats(tree.root) : [];
    return objects.flatMap((object) => overriddenKeys(tree, object));
  },
};

function objectsWithRepeats(node: JsonNode): JsonObject[] {
  const inner = (node.kind === 'array' ? node.items.filter(holdsRepeats) : childrenOf(node))
    .filter(isContainer)
    .flatMap(objectsWithRepeats);
  const repeats = node.kind === 'object' && propertiesOf(node).length < node.properties.length;
  return repeats ? [node, ...inner] : inner;
}

/** Stages are items of a list, so this spares a look inside those that an edit left alone. */
const holdsRepeats = cachedByContent(
  (item: JsonNode): boolean => objectsWithRepeats(item).length > 0,
);

function isContainer({ kind }: JsonNode): boolean {
  return kind === 'object' || kind === 'array';
}

function overriddenKeys({ text, root }: JsonTree, object: JsonObject): Report[] {
  return repeatsIn(object.properties.toReversed(), (property) => property.key).map(
    ({ item, name, firstName: winner }) => ({
      span: name.span,
      message: `${quote(name.value)} is set again further on, so this value is ignored. Keep one of them.`,
      related: [{ span: winner.span, message: 'This is the value that counts.' }],
      fixes: () => [
        {
          title: `Remove the overridden ${quote(name.value)}`,
          edits: toEdits(text, root ?? object, removeMember(object, item)),
          isAutomatic: true,
        },
      ],
    }),
  );
}
