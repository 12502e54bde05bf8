// What is typed in the chat box, and whom it is for. It outlives the box, which is made anew with each phase.

import { signal } from '@preact/signals';
import type { Member } from '../../../../shared/protocol/protocol.ts';
import { msg } from '../../i18n/index.ts';
import type { Session } from '../../play/session.ts';
import type { Completion } from './completion.ts';

export class Draft {
  readonly text = signal('');
  /** The team that is to read it, or 0 for the whole room. */
  readonly team = signal(0);
  #completed: Completion | null = null;

  complete(completion: Completion): void {
    this.#completed = completion;
    this.text.value = completion.text;
  }

  /** Returns false, and keeps the text, if it would reach somebody other than whom it was written for. */
  send(
    session: Pick<Session, 'say' | 'command' | 'refuse'>,
    you: Member,
    members: readonly Member[],
  ): boolean {
    const text = this.text.value.trim();
    const completed = this.#completed;
    if (completed?.target && text.startsWith(completed.text.trim())) {
      const { verb, member } = completed.target;
      const present = members.some(({ id, person }) => id === member.id && person === member.person);
      if (!present) {
        session.refuse(msg('That player has left.'));
        return false;
      }
      session.command(verb, member.id, text.slice(completed.text.trim().length).trim());
    } else if (text && this.team.value && !text.startsWith('/')) {
      if (this.team.value !== teamOf(you)) {
        this.team.value = teamOf(you);
        session.refuse(
          teamOf(you)
            ? msg('Not sent: you have changed teams. Send it again for your new team to read.')
            : msg('Not sent: you are no longer in a team. Send it again for everybody to read.'),
        );
        return false;
      }
      session.command('team', 0, text);
    } else if (text) {
      session.say(text);
    }
    this.text.value = '';
    this.#completed = null;
    return true;
  }
}

/** 0 for a spectator, and in free for all. */
export function teamOf(member: Member): number {
  return member.seated ? member.team : 0;
}
