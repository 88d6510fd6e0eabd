import { ownTools } from '../../model/stages';
import type { StageRule } from '../rule';
import { nameSpan } from '../spans';
import { agentWith, FIND_TABLE } from './example-parts';

/** A variable, or a mark that a deployment script replaces, may stand for any part of the start. */
const FILLED_LATER = /^(?:https?:\/\/)?[^/]*(?:\{\{|\$\{?\w|__\w+__|%\w+%)/i;
const LOCAL_HOST =
  /^(?:localhost|0\.0\.0\.0|(?:127|10)(?:\.\d+){3}|(?:192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01]))(?:\.\d+){2}|\[::1?\]|\[f[cde][\da-f]{2}:.*\]|[^.[]+|.*\.(?:local|localhost|internal))$/;
/** Real hosts also start with "your" or "replace", so the word after it decides. */
const STAND_IN_HOST =
  /(?:^|\.)(?:your[-_]?(?:domain|subdomain|server|api|app|host|site|website|backend|company|url|public|ngrok|n8n|webhook|project|instance|endpoint|deployment)|(?:replace|change)[-_]?(?:me|this|with)|placeholder|x{4,})(?:[-_.]|$)/;

export const unusableToolUrl: StageRule = {
  id: 'unusable-tool-url',
  severity: 'warning',
  reason:
    'The platform calls a tool from its own servers, and Retell blocks local and private hosts. A URL ' +
    'whose host is a `{{variable}}` or a `${NAME}` is not checked. To test against your own machine, ' +
    'mock the tool or put the host in a variable.',
  bad: agentWith({ ...FIND_TABLE, url: 'http://localhost:8000/tables' }),
  good: agentWith(FIND_TABLE),

  checkStage: ({ agent }, stage) =>
    ownTools(agent, stage).flatMap(({ effect }) => {
      const url = effect.kind === 'request' ? effect.request.url : undefined;
      const message = url && faultIn(url.value.trim(), agent.dialect.label);
      return url && message ? { span: nameSpan(url), message } : [];
    }),
};

/** The URL is not quoted, since it may hold a secret. */
function faultIn(written: string, platform: string): string | undefined {
  if (FILLED_LATER.test(written)) {
    return undefined;
  }
  if (!/^https?:\/\/[^/]/i.test(written) || !URL.canParse(written)) {
    return 'This is not a whole URL, so every call of the tool fails. Write one that starts with "https://" and a host.';
  }
  const { hostname } = new URL(written);
  if (STAND_IN_HOST.test(hostname)) {
    return "This URL's host is still a stand-in, so every call of the tool fails. Write the real one.";
  }
  return LOCAL_HOST.test(hostname)
    ? `${platform} cannot reach a local or private host, so on live calls this tool fails. Use a public URL.`
    : undefined;
}
