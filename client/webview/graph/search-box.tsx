import { useEffect, useRef, useState } from 'preact/hooks';
import { NODE_KINDS } from '../../../core/features/graph/kinds';
import type { Match } from '../../../core/features/graph/search';
import { formatCount } from '../../../core/syntax/wording';

interface SearchBoxProps {
  readonly query: string;
  readonly setQuery: (query: string) => void;
  readonly matches: readonly Match[];
  readonly pick: (id: string) => void;
  /** Gives the focus back to the picture. */
  readonly leave: () => void;
}

const MOST_LISTED = 100;

export function SearchBox({ query, setQuery, matches, pick, leave }: SearchBoxProps) {
  const input = useRef<HTMLInputElement>(null);
  const [active, setActive] = useState(0);
  const listed = matches.slice(0, MOST_LISTED);

  useEffect(() => {
    const onFind = (event: KeyboardEvent): void => {
      if ((event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === 'f') {
        event.preventDefault();
        event.stopPropagation();
        input.current?.focus();
        input.current?.select();
      }
    };
    document.addEventListener('keydown', onFind);
    return () => document.removeEventListener('keydown', onFind);
  }, []);
  useEffect(() => {
    document.getElementById(`match-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [active]);

  const type = (text: string): void => {
    setQuery(text);
    setActive(0);
  };
  const choose = (match: Match | undefined): void => {
    if (match) {
      type('');
      pick(match.node.id);
    }
  };
  const step = (by: number) => setActive((active + by + listed.length) % (listed.length || 1));
  const onKeyDown = (event: KeyboardEvent): void => {
    const action = {
      ArrowDown: () => step(1),
      ArrowUp: () => step(-1),
      Enter: () => choose(listed[active]),
      Escape: () => (query ? type('') : leave()),
    }[event.key];
    if (action && !event.isComposing) {
      event.preventDefault();
      action();
    }
  };

  const isOpen = query.trim() !== '';
  return (
    <div class="search">
      <input
        ref={input}
        class="input"
        role="combobox"
        placeholder="Find"
        aria-label="Find by name, id, type, tool, variable or condition"
        aria-controls="matches"
        aria-expanded={isOpen}
        aria-activedescendant={listed[active] && `match-${active}`}
        spellcheck={false}
        value={query}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {isOpen && (
        // A press must not take the focus from the box, or the list would close before the click.
        <ul id="matches" role="listbox" onMouseDown={(event) => event.preventDefault()}>
          {listed.map((match, index) => (
            <li
              id={`match-${index}`}
              role="option"
              aria-selected={index === active}
              onClick={() => choose(match)}
            >
              {match.node.label} <span class="muted">{detailOf(match)}</span>
            </li>
          ))}
          {matches.length === 0 && <li class="muted">No results</li>}
          {matches.length > listed.length && (
            <li class="muted">{formatCount(matches.length - listed.length)} more…</li>
          )}
        </ul>
      )}
    </div>
  );
}

/** Names repeat, so a match by name also says which node it is. */
function detailOf({ node: { kind, component, key }, because }: Match): string {
  return (
    because ?? [kind && NODE_KINDS[kind].name, component?.label, key].filter(Boolean).join(' · ')
  );
}
