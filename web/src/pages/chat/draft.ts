// What is typed in the chat box, and whom it is for. It outlives the box, which is made anew with each phase.

import { signal } from '@preact/signals';
import type { Chat, Member } from '../../../../shared/protocol/protocol.ts';
import { msg } from '../../i18n/index.ts';
import type { Session } from '../../play/session.ts';
import type { Completion } from './completion.ts';
import { answerTo } from './lines.ts';

/** The commands whose text is the player's own words. The room answers each of them, one way or the other. */
const WORDED = ['say', 'me', 'team', 'w', 'report'];

export class ChatDraft {
  readonly text = signal('');
  /** The team that is to read it, or 0 for the whole room. */
  readonly team = signal(0);
  #completed: Completion | null = null;
  /** What was sent last, until the room has answered it. */
  #unanswered: { verb: string; text: string; team: number; completed: Completion | null } | null = null;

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
      this.#takeOut(text);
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
      this.#takeOut(text);
      session.command('team', 0, text);
    } else {
      this.#takeOut(text);
      if (text) session.say(text);
    }
    return true;
  }

  /** Puts words that the room refuses back in the box, for the same readers, unless something new is written there. */
  hear(line: Chat, you: number): void {
    const sent = this.#unanswered;
    const answer = sent && answerTo(sent.verb, line, you);
    if (!answer) return;
    this.#unanswered = null;
    if (answer === 'taken' || this.text.peek() !== '') return;
    this.#completed = sent.completed;
    this.text.value = sent.text;
    this.team.value = sent.team;
  }

  /** Empties the box. It comes before the sending, as the session's own refusals are immediate. */
  #takeOut(text: string): void {
    const verb = /^\/(\S*)/.exec(text)?.[1]?.toLowerCase() ?? 'say';
    const sent = { verb, text, team: this.team.value, completed: this.#completed };
    if (text) this.#unanswered = WORDED.includes(verb) ? sent : null;
    this.text.value = '';
    this.#completed = null;
  }
}

/** 0 for a spectator, and in free for all. */
export function teamOf(member: Member): number {
  return member.seated ? member.team : 0;
}
