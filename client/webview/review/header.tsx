import { useEffect } from 'preact/hooks';
import type { Review, ReviewSection } from '../../../core/features/review/review';
import { counted, formatCount } from '../../../core/syntax/wording';
import type { Content, Intent } from '../../compare/protocol';
import { IconButton } from '../shared/icon';
import { goToPart, stepToChange } from './navigation';

interface HeaderProps {
  readonly content: Content;
  readonly review: Review;
  readonly post: (intent: Intent) => void;
}

export function Header({ content: { labels, isUnsaved, state }, review, post }: HeaderProps) {
  useEffect(() => {
    addEventListener('keydown', stepOnKey);
    return () => removeEventListener('keydown', stepOnKey);
  }, []);
  const isEmpty = review.changes.length === 0;
  const versions = `${labels.before} → ${labels.after}`;
  return (
    <header>
      <div class="toolbar">
        <h1 title={versions}>{versions}</h1>
        <span class="unsaved muted">{isUnsaved && 'with unsaved edits'}</span>
        {state.isWithPlatform && (
          <IconButton
            icon="refresh"
            label="Read the Platform's Version Again"
            onClick={() => post({ type: 'compare-with-platform' })}
          />
        )}
        <IconButton
          icon="arrow-up"
          label="Previous Change (Shift+Alt+F5)"
          disabled={isEmpty}
          onClick={() => stepToChange(-1)}
        />
        <IconButton
          icon="arrow-down"
          label="Next Change (Alt+F5)"
          disabled={isEmpty}
          onClick={() => stepToChange(1)}
        />
        <IconButton
          icon="go-to-file"
          label="Open File"
          onClick={() => post({ type: 'open-file' })}
        />
      </div>
      {!isEmpty && <Contents {...review} />}
    </header>
  );
}

function Contents({ changes, findings, tokens, picture }: Review) {
  const itemsIn = (sections: readonly ReviewSection[]) => sections.flatMap(({ items }) => items);
  const gained = itemsIn(findings).filter(({ mark }) => mark === 'added').length;
  const lost = itemsIn(findings).length - gained;
  const ofFindings = [
    gained > 0 && counted(gained, 'new finding'),
    lost > 0 && `${gained > 0 ? formatCount(lost) : counted(lost, 'finding')} gone`,
  ];
  return (
    <nav aria-label="Contents">
      <Jump to="changes" label={counted(itemsIn(changes).length, 'change')} />
      {findings.length > 0 ? (
        <Jump to="findings" label={ofFindings.filter(Boolean).join(', ')} />
      ) : (
        <span class="muted">No new findings</span>
      )}
      {tokens.length > 0 && <Jump to="tokens" label="Tokens" />}
      {picture && <Jump to="picture" label="Graph" />}
    </nav>
  );
}

function Jump({ to, label }: { to: string; label: string }) {
  return (
    <button type="button" class="link" onClick={() => goToPart(to)}>
      {label}
    </button>
  );
}

/** The keys of the editor's own Go to Next Change. */
function stepOnKey(event: KeyboardEvent): void {
  if (event.key === 'F5' && event.altKey) {
    event.preventDefault();
    stepToChange(event.shiftKey ? -1 : 1);
  }
}
