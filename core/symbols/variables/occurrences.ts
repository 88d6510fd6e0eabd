import { transcriptsIn } from '../../dialects/flows/transcripts';
import type { Agent, Exit, Stage } from '../../model/agent';
import { isVariableName } from '../../syntax/placeholders';
import { spanOfPart, type JsonString } from '../../syntax/json-string';
import { wholeString, type Occurrence } from '../symbol';
import { originsIn } from './origins';
import { bracesIn, spanOfUse, type VariableUse } from './uses';

/** The strings that are a variable's name. A tool's arguments are no variables. */
export function variableNamesIn(agent: Agent, stage: Stage | undefined): Occurrence[] {
  const origins = originsIn(agent, stage);
  const required = stage?.exits.flatMap(requiredProperties) ?? [];
  return [
    ...origins.flatMap(({ name }) => wholeString(name, 'variable', 'definition')),
    ...required.flatMap((name) => wholeString(name, 'variable', 'reference')),
  ];
}

export function occurrenceOfUse(use: VariableUse): Occurrence {
  const { name, template } = use;
  return {
    kind: 'variable',
    name,
    role: 'reference',
    span: spanOfUse(use),
    string: template.string,
  };
}

/** Whether or not the platform fills them, they are meant to be the same variables. */
export function usesInExamples(stage: Stage | undefined): Occurrence[] {
  return (stage ? transcriptsIn(stage).lines : []).flatMap((string) =>
    bracesIn(string)
      .placeholders.filter(({ name }) => isVariableName(name))
      .map(({ name, nameSpan }): Occurrence => {
        const span = spanOfPart(string, nameSpan);
        return { kind: 'variable', name, role: 'reference', span, string };
      }),
  );
}

function requiredProperties({ parameters }: Exit): readonly JsonString[] {
  return parameters?.required ?? [];
}
