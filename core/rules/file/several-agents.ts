import type { FileRule } from '../rule';

const agent = (prompt: string) => ({ general_prompt: prompt });

export const severalAgents: FileRule = {
  id: 'several-agents',
  severity: 'info',
  reason:
    'An agent is read bare, or from any wrapper that holds it a few levels down. A file with ' +
    'several is not checked, and silence would look like a pass.',
  bad: { staging: agent('Take test bookings.'), production: agent('Take bookings.') },
  good: { production: agent('Take bookings.') },

  checkFile: ({ gap }) =>
    gap?.cause === 'several' ? [{ span: gap.span, message: gap.reason }] : [],
};
