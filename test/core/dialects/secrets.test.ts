import { expect, test } from 'vitest';
import { maskSecrets } from '../../../core/dialects/secrets';

const KEY = 'k7Qe91ZpLm20Vx58';

test.each([
  `{"cal_api_key": "${KEY}"}`,
  `{"headers": {"Authorization": "Bearer ${KEY}"}}`,
  `{"headers": {"X-API-Key":"${KEY}"}}`,
  `{"headers": {"x-webhook-secret": "${KEY}"}}`,
  `{"headers": [{"key": "Authorization", "value": "Basic ${KEY}"}]}`,
  `{"headers": [{"value": "${KEY}", "key": "x-api-key"}]}`,
  `{"query_params": {"token": "${KEY}"}}`,
  `{"url": "https://example.com/slots?day=1&apiKey=${KEY}&page=2"}`,
  `{"url": "https:\\/\\/desk:${KEY}@example.com"}`,
  `{"cal_api_key": "${KEY}`,
  `{"code": "const apiKey = \\"${KEY}\\";"}`,
  `{"code": "fetch(url, {headers: {Authorization: 'Bearer ${KEY}'}})"}`,
  `{"output": "{\\"access_token\\": \\"${KEY}\\"}"}`,
  `{"api_key": {"description": "See {this}", "const": "${KEY}"}}`,
  `{"password": {"default": "${KEY}"}}`,
])('masks the key in %s', (text) => {
  expect(maskSecrets(text)).toBe(text.replace(KEY, '********'));
});

test.each([
  '{"cal_api_key": "${CAL_KEY}"}',
  '{"cal_api_key": "{{calendar_key}}"}',
  '{"cal_api_key": "CAL_API_KEY"}',
  '{"cal_api_key": "<key goes in>"}',
  '{"cal_api_key": "cal_live_xxxxxxxx"}',
  '{"headers": {"Authorization": "Bearer YOUR_TOKEN"}}',
  '{"headers": {"Authorization": "Bearer {{session}}"}}',
  '{"headers": {"Content-Type": "application/json"}}',
  '{"headers": [{"key": "Content-Type", "value": "application/json"}]}',
  '{"headers": [{"key": "X-Request-Id2", "value": "1"}]}',
  '{"response_variables": {"token": "data.access_token", "session_token": "session_token"}}',
  '{"url": "https://example.com/rows?key=customer_id&token=next_page"}',
  '{"password": "Ask the caller for it."}',
  '{"url": "https://example.com:8443/a@b?token={{token}}"}',
  '{"url": "https://example.com/offers?code=SummerSale2026Discount"}',
  '{"url": "https://example.com/rows?session=123e4567-e89b-12d3-a456-426614174000"}',
  '{"headers": {"Cookie": "theme=dark; session={{session}}"}}',
  '{"headers": {"Cookie": "locale=en-US; consent=2026-01-01"}}',
  '{"code": "const apiKey = env.API_KEY_2; const token = \'access_token\', key = \'address_line1\';"}',
  '{"api_key": {"type": "string"}, "plan": {"const": "premium2026"}}',
  '{"api_key": {"type": "string", "const": "{{api_key}}"}}',
])('leaves %s alone', (text) => {
  expect(maskSecrets(text)).toBe(text);
});

test('knows a secret under a harmless name by its looks', () => {
  const long = KEY + KEY;
  const text = `{"url": "https://example.com/f?code=${long}", "Cookie": "a=b; sid=${KEY}"}`;
  expect(maskSecrets(text)).toBe(
    '{"url": "https://example.com/f?code=********", "Cookie": "********"}',
  );
});

test('knows an issued key by its prefix, under any name', () => {
  const text = `{"X-Partner": "sk_live_${KEY}", "Authorization": "Bearer sk_live_${KEY}"}`;
  expect(maskSecrets(text)).toBe('{"X-Partner": "********", "Authorization": "Bearer ********"}');
});
