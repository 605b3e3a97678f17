interface Mail {
  /** Shown beside `MAIL_FROM`, unless that has a name of its own. */
  senderName: string;
  to: string;
  replyTo?: string;
  subject: string;
  text: string;
}

/** Fails only with a `ProviderError`. */
export interface Mailer {
  send(mail: Mail): Promise<void>;
  /** Connects and signs in, but sends nothing. */
  verify(): Promise<void>;
}
