// For each reason that a player is refused or disconnected: the text to show, and the next steps to offer.

import { Reason } from '../../../../shared/protocol/protocol.ts';

/** `elsewhere` is any hostless room; `retry`, `wait` and `return` are the same room; `reclaim` takes the seat back from another tab. */
export type NextStep =
  'elsewhere' | 'retry' | 'wait' | 'return' | 'reclaim' | 'watch' | 'password' | 'rename' | 'reload';

export interface Explanation {
  title: string;
  /** Shown after the server's own message. */
  advice: string;
  next: NextStep;
}

export const UNREACHABLE: Explanation = {
  title: 'Can’t reach the game',
  advice:
    'The server does not answer. Check your connection. If the page loads and this keeps happening, ' +
    'something on the way is blocking WebSockets, and the server’s log may say what.',
  next: 'retry',
};

/** A wrong code has a page of its own. */
export const EXPLANATIONS: Readonly<Record<Exclude<Reason, typeof Reason.NoSuchRoom>, Explanation>> = {
  [Reason.Left]: { title: 'See you soon', advice: '', next: 'elsewhere' },
  [Reason.Full]: {
    title: 'No seat is free',
    advice: 'A seat may come free while you do.',
    next: 'watch',
  },
  [Reason.Packed]: { title: 'This room is packed', advice: 'Somebody may leave soon.', next: 'retry' },
  [Reason.Locked]: { title: 'The gate is shut', advice: 'Ask them to open it.', next: 'retry' },
  [Reason.Password]: { title: 'What’s the password?', advice: '', next: 'password' },
  [Reason.Banned]: { title: 'You can’t come in', advice: '', next: 'elsewhere' },
  [Reason.ServerFull]: {
    title: 'The server is full',
    advice: 'This page will keep trying for you.',
    next: 'wait',
  },
  [Reason.TooMany]: { title: 'Not so fast', advice: '', next: 'retry' },
  [Reason.BadName]: { title: 'Pick another name', advice: '', next: 'rename' },
  [Reason.Kicked]: { title: 'You were removed', advice: '', next: 'elsewhere' },
  [Reason.Idle]: { title: 'You dozed off', advice: '', next: 'return' },
  [Reason.Displaced]: {
    title: 'Your lantern has moved',
    advice: 'You can close this one.',
    next: 'reclaim',
  },
  [Reason.RoomClosed]: { title: 'The room has closed', advice: '', next: 'elsewhere' },
  [Reason.Version]: { title: 'This page is out of date', advice: '', next: 'reload' },
  [Reason.Stale]: { title: 'The game has been updated', advice: '', next: 'reload' },
  [Reason.Malformed]: { title: 'The server misunderstood this page', advice: '', next: 'reload' },
  [Reason.Flooding]: { title: 'Too much at once', advice: '', next: 'return' },
  [Reason.Slow]: { title: 'Your connection fell behind', advice: '', next: 'retry' },
  [Reason.Silent]: { title: 'Your connection went quiet', advice: '', next: 'retry' },
  [Reason.Stopping]: {
    title: 'The server has stopped',
    advice: 'It may be back in a moment.',
    next: 'retry',
  },
  [Reason.Elsewhere]: {
    title: 'The room is on the move',
    advice: 'It will settle in a moment.',
    next: 'retry',
  },
  [Reason.Unavailable]: { title: 'Not just now', advice: '', next: 'retry' },
};

/** For a reason that a later server has added. */
export const UNKNOWN: Explanation = { title: 'You’re out of the room', advice: '', next: 'retry' };
