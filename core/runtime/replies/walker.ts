/** Who a reply is credited to when a person gave it in the model's place. */
export const WALKER = 'Walk';
