export const TEST_FILE_SUFFIX = '.agent.test.json';

const RECORDING_SUFFIX = '.agent.recording.json';

/** Each function here takes a name, a path or a URI. */
export function isTestFileName(name: string): boolean {
  return name.toLowerCase().endsWith(TEST_FILE_SUFFIX);
}

/** Where an agent's tests go unless their author chooses otherwise. */
export function testFileNameFor(agentName: string): string {
  return stemOf(agentName) + TEST_FILE_SUFFIX;
}

/** Where the chat remembers an agent's mocks. */
export function mockFileNameFor(agentName: string): string {
  return `${stemOf(agentName)}.mocks.json`;
}

/** Where an agent's conversion goes unless its author chooses otherwise. */
export function flowNameFor(agentName: string): string {
  return `${stemOf(agentName)}-flow.agent.json`;
}

export function conversionReportNameFor(flowName: string): string {
  return `${stemOf(flowName)}.conversion.md`;
}

export function recordingNameFor(testName: string): string {
  return testName.replace(/(\.agent\.test)?\.json$/i, '') + RECORDING_SUFFIX;
}

function stemOf(agentName: string): string {
  return agentName.replace(/(\.agent)?\.json$/i, '');
}
