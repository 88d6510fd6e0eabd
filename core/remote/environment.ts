export type Environment = Readonly<Record<string, string | undefined>>;

/** CI systems set a missing secret to the empty string. */
export function unlessBlank(value: string | undefined): string | undefined {
  const trimmed = value?.trim();
  return trimmed === '' ? undefined : trimmed;
}
