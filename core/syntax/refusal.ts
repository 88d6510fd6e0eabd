/** Why a job was not done, in a sentence for the user. */
export interface Refusal {
  readonly reason: string;
}
