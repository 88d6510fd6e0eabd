const MAX_VALUE_LENGTH = 400;
const ABRIDGED_LENGTH = 48;

const INTRODUCTION = `<!-- Written by \`npm run docs\` from the rules. Change a rule's own file, not this page. -->

# Rules

| Level | Meaning |
| --- | --- |
| error | The platform refuses to save the file. |
| warning | The platform accepts the file, and calls will likely go wrong. |
| info | Worth knowing. |
| hint | Style. |

The tables give each rule's usual level in each dialect; a dash means that the rule does not apply
there. The column for flows is Retell's: in a Dialgem flow, what only Retell is known to refuse is a
warning or is not reported. [The config](configuration.md#rules) changes a level or turns a rule off. Every example on
this page runs as a test.`;

/** The Markdown of docs/rules.md, not yet formatted. */
export function rulesPage(groups, dialects) {
  const sections = groups.flatMap(({ title, rules, testedAgent }) => [
    `## ${title}`,
    levelTable(rules, dialects),
    ...(testedAgent ? aboutTests(testedAgent) : []),
    ...rules.flatMap(entry),
  ]);
  return [INTRODUCTION, ...sections].join('\n\n');
}

function aboutTests({ name, example }) {
  const words = `In [a test file](tests.md), an error keeps a scenario from ever passing. These examples test \`${name}\`:`;
  return [words, codeBlock(example)];
}

function levelTable(rules, dialects) {
  const levelIn = (dialect, { severity, only = dialect.kind }) => {
    const level = typeof severity === 'string' ? severity : severity(dialect);
    return (only === dialect.kind && level) || '–';
  };
  const header = [
    'Rule',
    ...dialects.map(({ label, kind }) => (kind === 'flow' ? 'Flows' : label)),
  ];
  const rows = rules.map((rule) => [
    `[\`${rule.id}\`](#${rule.id})`,
    ...dialects.map((dialect) => levelIn(dialect, rule)),
  ]);
  return [header, header.map(() => '---'), ...rows]
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n');
}

function entry({ id, reason, bad, good, exampleConfig }) {
  const config = exampleConfig ? ['With this config:', codeBlock(exampleConfig)] : [];
  return [`### ${id}`, reason, ...config, 'Reported:', codeBlock(bad), 'Mended:', codeBlock(good)];
}

function codeBlock(example) {
  // Formatting would mend an example whose fault is in its syntax.
  return typeof example === 'string'
    ? `<!-- prettier-ignore -->\n\`\`\`json\n${example}\n\`\`\``
    : `\`\`\`json\n${JSON.stringify(example, abridge).replace('{', '{\n')}\n\`\`\``;
}

function abridge(_key, value) {
  return typeof value === 'string' && value.length > MAX_VALUE_LENGTH
    ? `${value.slice(0, ABRIDGED_LENGTH).trimEnd()}… (${value.length.toLocaleString('en-US')} characters)`
    : value;
}
