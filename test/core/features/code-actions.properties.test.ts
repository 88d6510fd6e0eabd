import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { stringAtPath } from '../../../core/edits/paths';
import { readyRefactorsAt } from '../../../core/features/fixes/code-actions';
import { fixAll } from '../../../core/features/fixes/fix-all';
import { allTools } from '../../../core/model/stages';
import { RULES } from '../../../core/rules/all-rules';
import { checkFile } from '../../../core/rules/check-file';
import { applyEdits } from '../../../core/syntax/text-edit';
import { anyAgent, anyAgentText, REGULAR_LAYOUTS, valueOf } from '../../support/agents';
import { anyFlow, anyFlowText } from '../../support/any-flow';
import { textAt } from '../../support/marked';

/** The rules' own examples, in every layout, reach the rules that random agents miss. */
const RULE_EXAMPLES = RULES.map(({ bad }) => bad)
  .filter((bad) => typeof bad === 'object')
  .flatMap((bad) => Object.values(REGULAR_LAYOUTS).map((write) => [write(bad)]));

const known = new Map();

/** Each text is compared with all that its actions make of it, so the last few are kept. */
function findingsOf(text) {
  const findings = known.get(text) ?? checkFile(readAgentFile(text)).findings;
  known.delete(text);
  known.set(text, findings);
  if (known.size > 2) {
    known.delete(known.keys().next().value);
  }
  return findings;
}

function fixesOf(text) {
  return findingsOf(text).flatMap((finding) =>
    (finding.fixes?.() ?? [])
      .filter(({ edits }) => edits.length > 0)
      .map((fix) => ({ ...fix, finding })),
  );
}

const exitsOf = ({ stages }) => stages.flatMap((stage) => stage.exits);

/** Every refactor that some place of the cursor offers. */
function refactorsOf(text) {
  const file = readAgentFile(text);
  const { agent } = file;
  const places = [
    agent,
    ...agent.components,
    ...agent.stages,
    ...exitsOf(agent),
    ...allTools(agent),
  ];
  const offered = places.flatMap(({ node }) => readyRefactorsAt(file, node.span.start + 1));
  return [...new Map(offered.map((each) => [JSON.stringify(each.edits), each])).values()];
}

function countByRule(findings) {
  const counts = new Map();
  findings.forEach(({ rule }) => counts.set(rule, (counts.get(rule) ?? 0) + 1));
  return counts;
}

/** The rules that have more errors after a change than before it. */
function addedErrors(before, after) {
  const [had, has] = [before, after].map((text) =>
    countByRule(findingsOf(text).filter(({ severity }) => severity === 'error')),
  );
  return [...has].filter(([rule, count]) => count > (had.get(rule) ?? 0)).map(([rule]) => rule);
}

describe.each([
  { kind: 'states', anyValue: anyAgent, anyText: anyAgentText, numRuns: 150 },
  // A flow has several times as many fixes and refactors.
  { kind: 'flow', anyValue: anyFlow, anyText: anyFlowText, numRuns: 45 },
])('in $kind', ({ kind, anyValue, anyText, numRuns }) => {
  const examples = RULE_EXAMPLES.filter(
    ([text]) => (readAgentFile(text).agent?.dialect.kind ?? 'states') === kind,
  );

  test('a fix keeps the file valid, removes its finding and adds no error', () => {
    const fixedRules = new Set();
    fc.assert(
      fc.property(anyText, (text) => {
        for (const { title, edits, finding } of fixesOf(text)) {
          const fixed = applyEdits(text, edits);
          const copiesIn = (each) =>
            findingsOf(each).filter(
              ({ rule, message }) => rule === finding.rule && message === finding.message,
            ).length;
          const label = `${finding.rule}: ${title}`;

          expect(() => valueOf(fixed), label).not.toThrow();
          expect(copiesIn(fixed), label).toBeLessThan(copiesIn(text));
          // A node is not checked until its type is known, so it may have had its errors all along.
          if (finding.rule !== 'unknown-node-type') {
            expect(addedErrors(text, fixed), label).toEqual([]);
          }
          fixedRules.add(finding.rule);
        }
      }),
      { numRuns: numRuns + examples.length, examples },
    );
    expect(fixedRules.size).toBeGreaterThan(8);
  });

  test('a refactor keeps the file valid, adds no error and has blanks to select', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        for (const { title, edits, focus = [] } of refactorsOf(text)) {
          const changed = applyEdits(text, edits);
          const { agent } = readAgentFile(changed);

          expect(() => valueOf(changed), title).not.toThrow();
          expect(addedErrors(text, changed), title).toEqual([]);
          for (const path of focus) {
            expect(stringAtPath(agent, path)?.value, title).toMatch(
              /^((state|node|tool|value)_\d+)?$/,
            );
          }
        }
      }),
      { numRuns },
    );
  });

  test.each(Object.entries(REGULAR_LAYOUTS))('a file keeps its layout: %s', (_name, write) => {
    fc.assert(
      fc.property(anyValue, (agent) => {
        const text = write(agent);
        for (const { title, edits } of [...fixesOf(text), ...refactorsOf(text)]) {
          const changed = applyEdits(text, edits);
          expect(changed, title).toBe(write(valueOf(changed)));
        }
      }),
      { numRuns: numRuns / 3 },
    );
  });

  test('an action does the same in every layout', () => {
    const outcomesOf = (text) =>
      new Set(
        refactorsOf(text).map(
          ({ title, edits }) => `${title}: ${JSON.stringify(valueOf(applyEdits(text, edits)))}`,
        ),
      );
    fc.assert(
      fc.property(anyText, (text) => {
        expect(outcomesOf(text)).toEqual(outcomesOf(JSON.stringify(valueOf(text))));
      }),
      { numRuns },
    );
  });

  test('adding rewrites nothing but an empty value, the start or the type', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        const additions = refactorsOf(text).filter(({ title }) => title.startsWith('Add'));
        for (const { span } of additions.flatMap(({ edits }) => edits)) {
          expect(textAt(text, span)).toMatch(/^(\s*|null|\{\}|"[^"]*"|conversation)$/);
        }
      }),
      { numRuns },
    );
  });

  test('automatic fixes are one edit each, and settle', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        const automatic = (each) => fixesOf(each).filter((fix) => fix.isAutomatic);
        const fixed = fixAll(readAgentFile(text));

        expect(automatic(text).filter(({ edits }) => edits.length !== 1)).toEqual([]);
        expect(automatic(fixed.text)).toEqual([]);
        expect(applyEdits(text, fixed.edits)).toBe(fixed.text);
        expect(() => valueOf(fixed.text)).not.toThrow();
        expect(addedErrors(text, fixed.text)).toEqual([]);
      }),
      { numRuns },
    );
  });
});
