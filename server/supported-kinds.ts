import { CompletionItemKind, SymbolKind } from './lsp';

/** What a client says of the kinds that it knows. One that lists them takes any other in stride. */
type KindSupport = { readonly valueSet?: readonly number[] } | undefined;

/** A client that lists no kinds knows only those of the protocol's first version. */
export function symbolKindFor(support: KindSupport, kind: SymbolKind): SymbolKind {
  return support?.valueSet || kind <= SymbolKind.Array ? kind : SymbolKind.Property;
}

export function completionKindFor(
  support: KindSupport,
  kind: CompletionItemKind,
): CompletionItemKind {
  return support?.valueSet || kind <= CompletionItemKind.Reference
    ? kind
    : CompletionItemKind.Value;
}
