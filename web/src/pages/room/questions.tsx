// The dialogs that ask before something that cannot be undone.

import type { ComponentChildren } from 'preact';
import type { Member } from '../../../../shared/protocol/protocol.ts';
import { Name } from '../parts/who.tsx';
import { CommandButton } from './actions.tsx';
import { useRoom } from './context.ts';
import { leave } from './entry.ts';

function Question({ text, children }: { text: ComponentChildren; children: ComponentChildren }) {
  const { visit } = useRoom();
  const cancel = () => {
    visit.sheet.value = null;
  };
  return (
    <div class="stack question">
      <p>{text}</p>
      <div class="row">
        <button type="button" class="button" onClick={cancel}>
          Cancel
        </button>
        {children}
      </div>
    </div>
  );
}

const SCORE_LOST = 'You lose your score and your place in this round, even if you come back.';

export function AskToWatch() {
  return (
    <Question text={SCORE_LOST}>
      <CommandButton verb="watch" class="danger">
        Watch anyway
      </CommandButton>
    </Question>
  );
}

export function AskToLeave() {
  return (
    <Question text={SCORE_LOST}>
      <button type="button" class="button danger" onClick={leave}>
        Leave anyway
      </button>
    </Question>
  );
}

export const HOST_QUESTIONS = {
  kick: {
    title: 'Kick this player?',
    answer: 'Kick',
    text: (name: ComponentChildren) => (
      <>{name} is removed, and loses any score in this round. They can come back.</>
    ),
  },
  ban: {
    title: 'Ban this player?',
    answer: 'Ban',
    text: (name: ComponentChildren) => (
      <>{name} is removed, and cannot come back until you lift the ban. Bans are in the menu.</>
    ),
  },
  host: {
    title: 'Hand the room over?',
    answer: 'Hand over',
    text: (name: ComponentChildren) => <>{name} becomes the host. Only they can give the role back.</>,
  },
};

export function AskHost({ verb, member }: { verb: keyof typeof HOST_QUESTIONS; member: Member }) {
  const { answer, text } = HOST_QUESTIONS[verb];
  return (
    <Question text={text(<Name>{member.name}</Name>)}>
      <CommandButton verb={verb} target={member.id} class="danger">
        {answer}
      </CommandButton>
    </Question>
  );
}
