import { pageOf } from './page';

const refusal = (status, message) => [status, { status: 'error', message }];

/**
 * Follows the types of retell-sdk 5.66.1. Each of `agents` is `{ agent, engines, channel }`, where
 * `engines` are the versions of its LLM or flow, the latest last. It may have `earlier` versions of
 * the agent, the latest last.
 */
export function retellApi({ agents, calls, pageSize, missingStatus = 404 }) {
  const found = (value) =>
    value
      ? [200, value]
      : refusal(missingStatus, 'Cannot find requested asset under given api key.');
  const agentOn =
    (wanted) =>
    ({ id, query: { version = 'latest' } }) => {
      const stored = agents.find(
        ({ agent, channel = 'voice' }) => agent.agent_id === id && channel === wanted,
      );
      const namesOf = (each) => [
        'latest',
        `${each.version}`,
        each.is_published && 'latest_published',
        ...(each.assigned_tags ?? []),
      ];
      const versions = stored ? [...(stored.earlier ?? []), stored.agent] : [];
      return found(versions.findLast((each) => namesOf(each).includes(version)));
    };
  const engineBy =
    (key) =>
    ({ id, query: { version } }) => {
      const versions = agents.flatMap(({ engines }) => engines).filter((each) => each[key] === id);
      return found(versions.findLast((each) => [undefined, `${each.version}`].includes(version)));
    };

  function listAgents({ query }) {
    const all = agents.map(({ agent: { agent_id, agent_name }, channel = 'voice' }) => ({
      agent_id,
      agent_name,
      channel,
      tags: {},
      user_modified_timestamp: 1,
    }));
    const { rows, paging } = pageOf(all, { limit: 50, ...query }, pageSize);
    return [200, { items: rows, ...paging }];
  }

  function listCalls({ body }) {
    const { agent, start_timestamp: start } = body.filter_criteria;
    if (body.limit > 1000 || start.type !== 'number' || start.op !== 'ge') {
      return refusal(400, 'The request is not valid.');
    }
    const all = calls
      .filter((call) => agent.some(({ agent_id }) => agent_id === call.agent_id))
      .filter((call) => call.start_timestamp >= start.value)
      .toSorted((first, second) => second.start_timestamp - first.start_timestamp)
      .map((call) => ({ ...call, transcript: undefined, transcript_with_tool_calls: undefined }));
    const { rows, paging } = pageOf(all, { limit: 50, ...body }, pageSize);
    return [200, { items: rows, ...paging, ...(body.include_total && { total: all.length }) }];
  }

  return {
    refusal,
    keyOf: (headers) => headers.authorization?.replace('Bearer ', ''),
    reads: [
      [/^POST \/v2\/list-agents$/, listAgents],
      [/^GET \/get-agent\/([^/]+)$/, agentOn('voice')],
      [/^GET \/get-chat-agent\/([^/]+)$/, agentOn('chat')],
      [/^GET \/get-retell-llm\/([^/]+)$/, engineBy('llm_id')],
      [/^GET \/get-conversation-flow\/([^/]+)$/, engineBy('conversation_flow_id')],
      [/^POST \/v3\/list-calls$/, listCalls],
      [/^GET \/v2\/get-call\/([^/]+)$/, ({ id }) => found(calls.find((c) => c.call_id === id))],
    ],
  };
}
