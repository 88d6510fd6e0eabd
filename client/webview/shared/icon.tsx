import '@vscode/codicons/dist/codicon.css';

interface IconProps {
  /** A codicon's name, such as `debug-restart`. */
  readonly name: string;
  readonly spins?: boolean;
}

/** Decoration only: screen readers skip it, so the text beside it must say the same. */
export function Icon({ name, spins = false }: IconProps) {
  const modifier = spins ? ' codicon-modifier-spin' : '';
  return <span class={`codicon codicon-${name}${modifier}`} aria-hidden="true" />;
}

interface IconButtonProps {
  readonly icon: string;
  /** The tooltip, and the name for screen readers. */
  readonly label: string;
  readonly onClick: () => void;
  readonly disabled?: boolean;
  /** Given only for a button that toggles. */
  readonly pressed?: boolean;
}

export function IconButton({ icon, label, onClick, disabled, pressed }: IconButtonProps) {
  return (
    <button
      type="button"
      class="icon-button"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
