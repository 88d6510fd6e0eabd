import { edgeTo, retellAgent } from '../../core/rules/example-parts';
import { runCli } from './cli';

export const CONFIG = 'agent-json.config.json';

export const CLEAN = {
  general_prompt: 'Take bookings.',
  general_tools: retellAgent().general_tools,
};
/** One error, `unknown-starting-state`. */
export const WITH_ERROR = { ...retellAgent({ name: 'greet' }), starting_state: 'gret', ...CLEAN };
/** One warning, `self-edge`. */
export const WITH_WARNING = retellAgent({ name: 'greet', edges: [edgeTo('greet')] });

/** Runs `check --format json`. `found` has each finding as `file severity rule`. */
export async function checkIn(cwd, ...args) {
  const { code, stdout, stderr } = await runCli(['check', '--format', 'json', ...args], { cwd });
  const findings = JSON.parse(stdout);
  const found = findings.map(
    ({ file, severity, rule }) => `${file.replaceAll('\\', '/')} ${severity} ${rule}`,
  );
  return { code, stderr, findings, found };
}
