import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import * as vscode from 'vscode';
import { eventually, hintsIn, openAgent, openFile, replaceText } from '../support/host';
import { agentWithTypo, asDashboardExport, sampleAgent } from '../support/sample-agent';

const TYPO = 'unknown-destination Error: wrap_upp';

/** Waits until the errors and warnings from all sources, in file order, are exactly `expected`. */
function expectProblems(document, expected) {
  const describeProblem = ({ code, severity, range }) => {
    // Both have the source `agent-json` in our language, but the built-in codes are numbers.
    const origin = typeof code === 'string' ? code : 'built-in';
    return `${origin} ${vscode.DiagnosticSeverity[severity]}: ${document.getText(range)}`;
  };
  return eventually(() => {
    const problems = vscode.languages
      .getDiagnostics(document.uri)
      .filter(({ severity }) => severity <= vscode.DiagnosticSeverity.Warning)
      .sort((first, second) => first.range.start.compareTo(second.range.start));
    assert.deepEqual(problems.map(describeProblem), expected);
  });
}

describe('findings', () => {
  it('follow the unsaved buffer', async () => {
    const document = await openFile('typo.agent.json', agentWithTypo());
    await expectProblems(document, [TYPO]);

    await replaceText(document, 'wrap_upp', 'wrap_up');
    await expectProblems(document, []);
    await document.save();
  });

  it('sit on the right text in a file with a BOM, CRLF and emoji', async () => {
    const agent = { ...agentWithTypo(), general_prompt: 'Smile 😀😀' };
    const document = await openFile('windows.agent.json', `\uFEFF\r\n${JSON.stringify(agent)}\r\n`);

    await expectProblems(document, [TYPO]);
  });

  it('leave syntax errors and duplicate keys to the built-in service', async () => {
    const text = JSON.stringify(agentWithTypo())
      .replace('{', '{"model": "a", "model": "b", /* note */')
      .replace(/}$/, ',}');
    const document = await openFile('syntax.agent.json', text);

    await expectProblems(document, [
      'built-in Warning: "model"',
      'built-in Warning: "model"',
      'built-in Error: /* note */',
      TYPO,
      'built-in Error: ,',
    ]);
  });

  it('link a duplicate state to the first', async () => {
    const agent = sampleAgent();
    agent.states.push({ name: 'wrap_up', state_prompt: 'Say goodbye again.' });
    const document = await openFile('twice.agent.json', agent);
    await expectProblems(document, Array(2).fill('duplicate-state Error: wrap_up'));

    const [, { range, relatedInformation }] = vscode.languages
      .getDiagnostics(document.uri)
      .filter(({ code }) => code === 'duplicate-state');
    const first = relatedInformation[0].location.range;
    assert.equal(document.getText(first), 'wrap_up');
    assert.ok(first.end.isBefore(range.start));
  });

  it('cover a dashboard export in a plain .json file', async () => {
    const document = await openFile('export.json', asDashboardExport(agentWithTypo()));

    await expectProblems(document, [TYPO]);
    assert.equal(document.languageId, 'json');
  });

  it('skip unrelated JSON, even with keys like ours', async () => {
    const lights = { starting_state: 'blue', states: [{ name: 'red' }, { name: 'red' }] };
    const unrelated = await openFile('traffic-lights.json', lights);
    // The server answers in order, so findings for a later file show that it is past this one.
    await expectProblems(await openAgent('later.agent.json', agentWithTypo()), [TYPO]);

    assert.deepEqual(vscode.languages.getDiagnostics(unrelated.uri), []);
    assert.deepEqual(await hintsIn(unrelated), []);
  });
});
