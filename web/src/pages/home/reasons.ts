// For each reason that a player is refused or disconnected: the text to show, and the next steps to offer.

import { Reason } from '../../../../shared/protocol/protocol.ts';
import { type Message, msg } from '../../i18n/index.ts';

/** `elsewhere` is any hostless room; `retry`, `wait` and `return` are the same room; `reclaim` takes the seat back from another tab. */
export type NextStep =
  'elsewhere' | 'retry' | 'wait' | 'return' | 'reclaim' | 'watch' | 'password' | 'rename' | 'reload';

export interface Explanation {
  title: Message;
  /** Shown after the server's own message. */
  advice?: Message;
  next: NextStep;
}

export const UNREACHABLE: Explanation = {
  title: msg('Can’t reach the game'),
  advice: msg(
    'The server does not answer. Check your connection. If the page loads and this keeps happening, something on the way is blocking WebSockets, and the server’s log may say what.',
  ),
  next: 'retry',
};

/** A wrong code has a page of its own. */
export const EXPLANATIONS: Readonly<Record<Exclude<Reason, typeof Reason.NoSuchRoom>, Explanation>> = {
  [Reason.Left]: { title: msg('See you soon'), next: 'elsewhere' },
  [Reason.Full]: {
    title: msg('No seat is free'),
    // translators: Follows the server’s offer to watch: "while you watch".
    advice: msg('A seat may come free while you do.'),
    next: 'watch',
  },
  [Reason.Packed]: {
    title: msg('This room is packed'),
    advice: msg('Somebody may leave soon.'),
    next: 'retry',
  },
  [Reason.Locked]: {
    title: msg('The gate is shut'),
    // translators: "Them" is the host, and "it" the locked room.
    advice: msg('Ask them to open it.'),
    next: 'retry',
  },
  [Reason.Password]: { title: msg('What’s the password?'), next: 'password' },
  [Reason.Banned]: { title: msg('You can’t come in'), next: 'elsewhere' },
  [Reason.ServerFull]: {
    title: msg('The server is full'),
    advice: msg('This page will keep trying for you.'),
    next: 'wait',
  },
  [Reason.TooMany]: { title: msg('Not so fast'), next: 'retry' },
  [Reason.BadName]: { title: msg('Pick another name'), next: 'rename' },
  [Reason.Kicked]: { title: msg('You were removed'), next: 'elsewhere' },
  [Reason.Idle]: { title: msg('You dozed off'), next: 'return' },
  [Reason.Displaced]: {
    title: msg('Your lantern has moved'),
    // translators: "This one" is the browser tab.
    advice: msg('You can close this one.'),
    next: 'reclaim',
  },
  [Reason.RoomClosed]: { title: msg('The room has closed'), next: 'elsewhere' },
  [Reason.Version]: { title: msg('This page is out of date'), next: 'reload' },
  [Reason.Stale]: { title: msg('The game has been updated'), next: 'reload' },
  [Reason.Malformed]: { title: msg('The server misunderstood this page'), next: 'reload' },
  [Reason.Flooding]: { title: msg('Too much at once'), next: 'return' },
  [Reason.Slow]: { title: msg('Your connection fell behind'), next: 'retry' },
  [Reason.Silent]: { title: msg('Your connection went quiet'), next: 'retry' },
  [Reason.Stopping]: {
    title: msg('The server has stopped'),
    advice: msg('It may be back in a moment.'),
    next: 'retry',
  },
  [Reason.Elsewhere]: {
    title: msg('The room is on the move'),
    advice: msg('It will settle in a moment.'),
    next: 'retry',
  },
  [Reason.Unavailable]: { title: msg('Not just now'), next: 'retry' },
};

/** For a reason that a later server has added. */
export const UNKNOWN: Explanation = { title: msg('You’re out of the room'), next: 'retry' };
