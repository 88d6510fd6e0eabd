/** What the page draws. It also saves this, which brings the tab back after a reload. */
export interface Report {
  readonly version: 1;
  /** Such as "Backtest". It names the tab and the saved file. */
  readonly kind: string;
  readonly agentUri: string;
  readonly markdown: string;
}
