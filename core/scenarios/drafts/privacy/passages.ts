import type { ResolvedCall, RunEvent } from '../../../runtime/log/events';
import type { Variables } from '../../../runtime/variables/variables';
import type { JsonNode } from '../../../syntax/json-node';
import { isIntact, parseJson } from '../../../syntax/json-tree';
import { applyEdits, type TextEdit } from '../../../syntax/text-edit';
import type { Passage } from './mention';

export type Rewrite = (passage: Passage) => string;

/** The log with every text that a test or its recording could take from it rewritten. */
export function rewritePassages(events: readonly RunEvent[], rewrite: Rewrite): RunEvent[] {
  let question = '';
  return events.map((event) => {
    switch (event.type) {
      case 'started':
        question = event.opening ?? '';
        return { ...event, inputs: inVariables(event.inputs, rewrite) };
      case 'agent-said':
        question = event.text;
        return event;
      case 'caller-said':
        return { ...event, text: rewrite({ text: event.text, label: question }) };
      case 'model-replied': {
        question = event.text || question;
        const calls = event.calls.map((call) => inCall(call, rewrite));
        return { ...event, text: rewrite({ text: event.text, label: '' }), calls };
      }
      case 'tool-returned': {
        const result = { ...event.result, text: inValue(event.result.text, '', rewrite) };
        return { ...event, result, variables: inVariables(event.variables, rewrite) };
      }
      default:
        return event;
    }
  });
}

/** JSON with each of its keys and values rewritten. */
export function rewriteJson(json: string, rewrite: Rewrite): string {
  return inValue(json, '', rewrite);
}

/** All that `rewriteAll` would offer to a rewrite. */
export function passagesOf<Whole>(
  whole: Whole,
  rewriteAll: (whole: Whole, rewrite: Rewrite) => unknown,
): Passage[] {
  const passages: Passage[] = [];
  rewriteAll(whole, (passage) => {
    passages.push(passage);
    return passage.text;
  });
  return passages;
}

function inCall({ call, effect, ...rest }: ResolvedCall, rewrite: Rewrite): ResolvedCall {
  return {
    ...rest,
    call: { ...call, arguments: inValue(call.arguments, '', rewrite) },
    effect:
      'variables' in effect
        ? { ...effect, variables: inVariables(effect.variables, rewrite) }
        : effect,
  };
}

function inVariables(variables: Variables, rewrite: Rewrite): Variables {
  return Object.fromEntries(
    Object.entries(variables).map(([name, value]) => [name, inValue(value, name, rewrite)]),
  );
}

/** JSON is rewritten value by value, so that escapes hide nothing and it stays JSON. */
function inValue(text: string, label: string, rewrite: Rewrite): string {
  const tree = /^\s*[[{"]/.test(text) ? parseJson(text) : undefined;
  return tree?.root && isIntact(tree)
    ? applyEdits(text, editsIn(tree.root, text, label, rewrite))
    : rewrite({ text, label });
}

function editsIn(node: JsonNode, source: string, label: string, rewrite: Rewrite): TextEdit[] {
  const { span } = node;
  switch (node.kind) {
    case 'array':
      return node.items.flatMap((item) => editsIn(item, source, label, rewrite));
    case 'object':
      return node.properties.flatMap(({ key, value }) => {
        // In {"phone": {"number": …}} it is the outer key that tells.
        const inner = /^(number|value)$/i.test(key.value) ? `${label}_${key.value}` : key.value;
        const edits = value ? editsIn(value, source, inner, rewrite) : [];
        return [...editsIn(key, source, '', rewrite), ...edits];
      });
    case 'string': {
      const text = inValue(node.value, label, rewrite);
      return text === node.value ? [] : [{ span, text: JSON.stringify(text) }];
    }
    case 'literal': {
      const written = source.slice(span.start, span.end);
      const text = /^\d+$/.test(written) ? rewrite({ text: written, label }) : written;
      return text === written ? [] : [{ span, text: /^\d+$/.test(text) ? text : `"${text}"` }];
    }
  }
}
