// Why something failed, kept so that it can be shown in whichever language is current.

import { type Message, t } from '../i18n/index.ts';
import { errorText } from '../i18n/server.ts';

/** The JSON of a request that the server refused. */
type Refused = Parameters<typeof errorText>[0];

/** An error that players read. Show it with `problemText`: its `message` does not follow the language. */
export class ShownError extends Error {
  readonly why: Message | Refused;

  constructor(why: Message | Refused, options?: ErrorOptions) {
    super('error' in why ? why.error : t(why), options);
    this.why = why;
  }
}

/** A string is shown as it is, and the empty one means that nothing failed. */
export type Trouble = string | Message | Error;

export function problemText(trouble: Trouble): string {
  if (typeof trouble === 'string') return trouble;
  if (trouble instanceof ShownError) return 'error' in trouble.why ? errorText(trouble.why) : t(trouble.why);
  return trouble instanceof Error ? trouble.message : t(trouble);
}
