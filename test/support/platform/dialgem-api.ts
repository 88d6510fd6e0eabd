import { pageOf } from './page';

const refusal = (status, message) => [
  status,
  { err_code: `error_${status}`, err_msg: message, request_id: 'request_1' },
];

/** Follows the types of Dialgem's SDK. Each of `agents` is `{ agent, functions, versions }`. */
export function dialgemApi({ agents, calls, pageSize, missingStatus = 404 }) {
  const partOfAgent =
    (part) =>
    ({ id }) => {
      const found = agents.find(({ agent }) => agent.id === id);
      return found ? [200, found[part]] : refusal(missingStatus, 'Agent not found');
    };
  const listAgents = () => [
    200,
    agents.map(({ agent }) => ({ ...agent, webhook_signing_secret: null })),
  ];

  const versionsOf = (id) => agents.find(({ agent }) => agent.id === id)?.versions ?? [];
  const listVersions = ({ id }) => [
    200,
    { versions: versionsOf(id).map(({ version }) => ({ version })), has_more: false },
  ];
  function readVersion({ id, part }) {
    const found = versionsOf(id).find(({ version }) => `${version}` === part);
    return found ? [200, found] : refusal(missingStatus, 'Version not found');
  }

  function listCalls({ query }) {
    if (!(query.limit >= 1 && query.limit <= 100)) {
      return refusal(422, 'limit must be from 1 to 100');
    }
    const startOf = (call) => Date.parse(`${call.started_at}Z`);
    const all = calls
      .filter((call) => call.agent_id === query.agent_id && startOf(call) > query.start_after)
      .toSorted((first, second) => startOf(second) - startOf(first));
    const { rows, paging } = pageOf(all, query, pageSize);
    return [200, { calls: rows, ...paging }];
  }

  return {
    refusal,
    keyOf: (headers) => headers['x-api-key'],
    reads: [
      [/^GET \/v1\/agents$/, listAgents],
      [/^GET \/v1\/agents\/([^/]+)$/, partOfAgent('agent')],
      [/^GET \/v1\/agents\/([^/]+)\/functions$/, partOfAgent('functions')],
      [/^GET \/v1\/agents\/([^/]+)\/versions$/, listVersions],
      [/^GET \/v1\/agents\/([^/]+)\/versions\/(\d+)$/, readVersion],
      [/^GET \/v1\/calls$/, listCalls],
    ],
  };
}
