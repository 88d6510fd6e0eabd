import { removeMember } from '../../edits/change';
import { toEdits } from '../../edits/to-edits';
import { rememberingClean } from '../../syntax/cached';
import { childrenOf, propertiesOf, type JsonNode, type JsonObject } from '../../syntax/json-node';
import { isIntact, type JsonTree } from '../../syntax/json-tree';
import { quote } from '../../syntax/wording';
import { repeatsIn } from '../repeats';
import type { FileRule, Report } from '../rule';

export const duplicateKey: FileRule = {
  id: 'duplicate-key',
  severity: 'warning',
  ignoresPrompts: true,
  reason: 'When an object has a key twice, the last value wins and the others are lost unseen.',
  bad: '{\n  "general_prompt": "Take bookings.",\n  "general_prompt": "Be brief."\n}',
  good: '{\n  "general_prompt": "Take bookings. Be brief."\n}',

  checkFile: ({ tree }) => (tree.root && isIntact(tree) ? reportsIn(tree, tree.root) : []),
};

const unlessClean = rememberingClean();

function reportsIn(tree: JsonTree, node: JsonNode, reports: Report[] = []): Report[] {
  if (node.kind === 'array') {
    for (const item of node.items.filter(({ kind }) => kind !== 'string')) {
      unlessClean(item, () => reportsIn(tree, item)).forEach((report) => reports.push(report));
    }
  } else if (node.kind === 'object') {
    if (propertiesOf(node).length < node.properties.length) {
      overriddenKeys(tree, node).forEach((report) => reports.push(report));
    }
    childrenOf(node).forEach((child) => reportsIn(tree, child, reports));
  }
  return reports;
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
