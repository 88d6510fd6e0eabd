import type { ReviewItem, ReviewSection, TokenRow } from '../../../core/features/review/review';
import { Icon } from '../shared/icon';
import { PassageText } from './passage';

const ICONS = { added: 'diff-added', removed: 'diff-removed', changed: 'diff-modified' };

export function Sections({ sections }: { sections: readonly ReviewSection[] }) {
  return (
    <>
      {sections.map(({ title, items }) => (
        <section key={title}>
          <h2>{title}</h2>
          <ul>
            {items.map((item) => (
              <Item key={item.id} {...item} />
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}

export function Tokens({ rows }: { rows: readonly TokenRow[] }) {
  return (
    <section id="tokens" tabindex={-1}>
      <h2>Tokens that the model sees, about</h2>
      <table>
        <thead>
          <tr>
            {['In', 'Before', 'After', 'Change'].map((heading) => (
              <th scope="col">{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, cells: [label, ...counts] }) => (
            <tr key={id}>
              <th scope="row">
                <a role="link" tabindex={0} class="link" data-link={id}>
                  {label}
                </a>
              </th>
              {counts.map((count) => (
                <td>{count || '–'}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Item({ id, mark, summary, finding, passages }: ReviewItem) {
  const hasEdits = passages.flat().some(({ kind }) => kind === 'edit');
  return (
    <li class={`item is-${mark}`}>
      <a role="link" tabindex={0} class={hasEdits ? 'row' : 'row stop'} data-link={id}>
        <Icon name={iconOf(mark, finding)} />
        <span>
          {finding && <span class="visually-hidden">{finding.severity}: </span>}
          <span class="summary">{summary}</span>
          {finding && (
            <span class="origin muted">
              {finding.rule}
              {finding.where !== undefined && ` in ${finding.where}`}
            </span>
          )}
        </span>
      </a>
      {passages.map((passage) => (
        <PassageText passage={passage} />
      ))}
    </li>
  );
}

function iconOf(mark: ReviewItem['mark'], finding: ReviewItem['finding']): string {
  if (!finding) {
    return ICONS[mark];
  }
  if (mark === 'removed') {
    return 'check';
  }
  return finding.severity === 'hint' ? 'light-bulb' : finding.severity;
}
