import { valuesIn } from '../../../core/runtime/log/describe-why';
import type { TestedExit } from '../../../core/runtime/log/why';
import { Icon } from '../shared/icon';
import { useNames } from './names';

const MARKS = {
  true: { icon: 'check', words: 'True' },
  false: { icon: 'close', words: 'False' },
  'not-chosen': { icon: 'close', words: 'Not chosen' },
  unconnected: { icon: 'circle-slash', words: 'Skipped' },
};

/** The exits of a node as they were tried, each equation with its values. */
export function Tests({ tests }: { readonly tests: readonly TestedExit[] }) {
  return tests.length === 0 ? null : (
    <ul class="tests">
      {tests.map((test, index) => (
        <Test key={index} test={test} />
      ))}
    </ul>
  );
}

function Test({ test }: { readonly test: TestedExit }) {
  const { title } = useNames();
  const { to, condition, outcome } = test;
  const { icon, words } = MARKS[outcome];
  const values = valuesIn(test);
  return (
    <li class={outcome === 'true' ? 'holds' : undefined}>
      <span title={words}>
        <Icon name={icon} />
        <span class="visually-hidden">{words}: </span>
      </span>
      <div>
        {test.unset ? <code>{condition}</code> : condition}
        {outcome !== 'true' && (
          <span class="muted"> {to === undefined ? 'leads nowhere' : `→ ${title(to)}`}</span>
        )}
        {values && <p class="muted">{values}</p>}
      </div>
    </li>
  );
}
