import { useState } from 'preact/hooks';
import type { Piece } from '../../../core/features/diff/word-diff';
import type { Passage } from '../../../core/features/review/review';
import { Icon } from '../shared/icon';

export function PassageText({ passage }: { passage: Passage }) {
  return (
    <div class="passage">
      {passage.map((stretch, index) => {
        switch (stretch.kind) {
          case 'shown':
            return stretch.text;
          case 'folded':
            return (
              <Fold {...stretch} isFirst={index === 0} isLast={index === passage.length - 1} />
            );
          case 'edit':
            return (
              <a role="link" tabindex={-1} class="edit stop" data-link={stretch.id}>
                {stretch.pieces.map((piece) => (
                  <MarkedWords {...piece} />
                ))}
              </a>
            );
        }
      })}
    </div>
  );
}

interface FoldProps {
  readonly text: string;
  readonly label: string;
  readonly isFirst: boolean;
  readonly isLast: boolean;
}

/** The button stays once the text is shown, so that it keeps the focus and can fold it again. */
function Fold({ text, label, isFirst, isLast }: FoldProps) {
  const [isOpen, setOpen] = useState(false);
  const classes = ['fold', isFirst && 'is-first', isLast && 'is-last'].filter(Boolean).join(' ');
  return (
    <>
      <button type="button" class={classes} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Icon name={isOpen ? 'fold' : 'unfold'} />
        {label}
      </button>
      {isOpen && text}
    </>
  );
}

function MarkedWords({ kind, text }: Piece) {
  const Tag = kind === 'added' ? 'ins' : 'del';
  // A line break that changed has to be seen.
  return <Tag>{text.replace(/\r?\n/g, '↵\n')}</Tag>;
}
