import { expect, test } from 'vitest';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { STARTERS } from '../../../core/edits/starters';
import { findingsIn } from '../../support/findings';
import { textOf } from '../../support/marked';

test.each(STARTERS)(
  'the $title starter is in its dialect and has no findings',
  async ({ dialect, body }) => {
    expect(readAgentFile(textOf(body)).agent.dialect).toBe(dialect);
    expect(await findingsIn(body)).toEqual([]);
  },
);
