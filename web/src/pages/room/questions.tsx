// The dialogs that ask before something that cannot be undone.

import type { ComponentChildren } from 'preact';
import type { Member } from '../../../../shared/protocol/protocol.ts';
import { msg, t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import { Name } from '../parts/who.tsx';
import { CommandButton } from './actions.tsx';
import { useRoom } from './context.ts';
import { leave } from './entry.ts';

interface QuestionProps {
  text: ComponentChildren;
  /** Without it, Cancel closes the room's dialog. */
  onCancel?: () => void;
  /** The button that answers yes. */
  children: ComponentChildren;
}

export function Question({ text, onCancel, children }: QuestionProps) {
  const { visit } = useRoom();
  const close = () => {
    visit.dialog.value = null;
  };
  return (
    <div class="stack question">
      <p>{text}</p>
      <div class="row">
        <button type="button" class="button" onClick={onCancel ?? close}>
          {t('Cancel')}
        </button>
        {children}
      </div>
    </div>
  );
}

const SCORE_LOST = msg('You lose your score and your place in this round, even if you come back.');

export function AskToWatch() {
  return (
    <Question text={t(SCORE_LOST)}>
      <CommandButton verb="watch" class="danger">
        {t('Watch anyway')}
      </CommandButton>
    </Question>
  );
}

export function AskToLeave() {
  const inHeat = !!useRoom().visit.request.tournament;
  return (
    <Question
      text={
        inHeat
          ? t('Your lantern stands still until you come back, and its score still counts.')
          : t(SCORE_LOST)
      }
    >
      <button type="button" class="button danger" onClick={leave}>
        {t('Leave anyway')}
      </button>
    </Question>
  );
}

export const HOST_QUESTIONS = {
  kick: {
    title: msg('Kick this player?'),
    answer: msg('Kick'),
    text: msg('{name} is removed, and loses any score in this round. They can come back.'),
  },
  ban: {
    title: msg('Ban this player?'),
    // translators: A verb, on a button.
    answer: msg('Ban'),
    text: msg('{name} is removed, and cannot come back until you lift the ban. Bans are in the menu.'),
  },
  host: {
    title: msg('Hand the room over?'),
    answer: msg('Hand over'),
    text: msg('{name} becomes the host. Only they can give the role back.'),
  },
};

export function AskHost({ verb, member }: { verb: keyof typeof HOST_QUESTIONS; member: Member }) {
  const { answer, text } = HOST_QUESTIONS[verb];
  return (
    <Question text={<Trans message={text} values={{ name: <Name>{member.name}</Name> }} />}>
      <CommandButton verb={verb} target={member.id} class="danger">
        {t(answer)}
      </CommandButton>
    </Question>
  );
}
