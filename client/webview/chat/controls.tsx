import type { ComponentChildren } from 'preact';
import { Icon } from '../shared/icon';
import { useFocusOnArrival } from './focus';

interface FormProps {
  readonly class: string;
  readonly label: string;
  readonly onSubmit: () => void;
  readonly children: ComponentChildren;
}

export function Form({ class: className, label, onSubmit, children }: FormProps) {
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit();
  };
  return (
    <form class={className} aria-label={label} onSubmit={submit}>
      {children}
    </form>
  );
}

interface TextBoxProps {
  readonly label: string;
  readonly placeholder?: string;
  readonly value: string;
  readonly onInput: (value: string) => void;
  readonly onEscape?: () => void;
  readonly isCode?: boolean;
}

/** Grows with its text. Enter submits its form, and Shift+Enter starts a new line. */
export function TextBox({ label, placeholder, value, onInput, onEscape, isCode }: TextBoxProps) {
  const ref = useFocusOnArrival<HTMLTextAreaElement>();
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing) {
      return;
    }
    if (event.key === 'Enter' && !event.shiftKey) {
      event.preventDefault();
      ref.current?.form?.requestSubmit();
    } else if (event.key === 'Escape') {
      onEscape?.();
    }
  };
  return (
    <div class={isCode ? 'text-box code' : 'text-box'} data-text={value}>
      <textarea
        ref={ref}
        rows={1}
        aria-label={label}
        placeholder={placeholder}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}

interface ButtonProps {
  readonly onClick: () => void;
  readonly icon?: string;
  readonly children: ComponentChildren;
}

export function SecondaryButton({ onClick, icon, children }: ButtonProps) {
  return (
    <button type="button" class="button secondary" onClick={onClick}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function Link({ onClick, title, children }: Omit<ButtonProps, 'icon'> & { title?: string }) {
  return (
    <button type="button" class="link" title={title} onClick={onClick}>
      {children}
    </button>
  );
}

interface NoteProps {
  readonly level: 'info' | 'warning' | 'error';
  readonly children: ComponentChildren;
}

export function Note({ level, children }: NoteProps) {
  return (
    <div class={`note ${level}`}>
      <Icon name={level} />
      <p>
        {level !== 'info' && <span class="visually-hidden">{level}: </span>}
        {children}
      </p>
    </div>
  );
}

interface FoldProps {
  readonly title: string;
  readonly isOpen?: boolean;
  readonly children: ComponentChildren;
}

export function Fold({ title, isOpen, children }: FoldProps) {
  return (
    <details class="fold" open={isOpen}>
      <summary>
        <Icon name="chevron-right" />
        {title}
      </summary>
      {children}
    </details>
  );
}

/** It scrolls when it is long, so the keyboard must be able to reach it. */
export function Verbatim({ text, isProse }: { readonly text: string; readonly isProse?: boolean }) {
  return (
    <pre class={isProse ? 'verbatim prose' : 'verbatim'} tabIndex={0}>
      {text}
    </pre>
  );
}

export function Pairs({ pairs }: { readonly pairs: readonly (readonly [string, string])[] }) {
  return pairs.length === 0 ? null : (
    <dl class="pairs">
      {pairs.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function formatJson(value: unknown): string {
  return JSON.stringify(value, null, 2);
}
