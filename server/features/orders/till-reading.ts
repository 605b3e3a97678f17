/** Run by the events domain. It is named here so that a webhook or a refund can queue it. */
export const TILL_READING = { name: 'read_till', maxAttempts: 1 };
