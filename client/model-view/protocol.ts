/** From the extension to the page, which sends nothing back. */
export interface Message {
  readonly markdown: string;
}
