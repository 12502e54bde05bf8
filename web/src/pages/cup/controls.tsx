// What the host can do to a cup. Each request names the cup as it was shown, so the server refuses a late one.

import { useSignal } from '@preact/signals';
import type { Cup } from '../../../../shared/protocol/protocol.ts';
import { msg, t } from '../../i18n/index.ts';
import { Dialog } from '../parts/dialog.tsx';
import { CommandButton, useInRound } from '../room/actions.tsx';
import { useRoom } from '../room/context.ts';
import { Question } from '../room/questions.tsx';

const QUESTIONS = {
  replay: {
    title: msg('Replay this round?'),
    text: msg('It earns nobody any points in the cup, and is played again.'),
    answer: msg('Play it again'),
  },
  off: {
    title: msg('Call the cup off?'),
    text: msg('The cup ends with no champion, and cannot be taken up again.'),
    answer: msg('Call it off'),
  },
};

export function CupControls({ cup }: { cup: Cup }) {
  const { session, visit } = useRoom();
  const inRound = useInRound();
  const asking = useSignal<{ action: keyof typeof QUESTIONS; about: string } | null>(null);
  const ask = (action: keyof typeof QUESTIONS, about: string) => () => {
    asking.value = { action, about };
  };
  const close = () => {
    asking.value = null;
  };
  const asked = asking.value;
  return (
    <>
      {!cup.finished && (
        // untranslated: the command's arguments
        <CommandButton
          verb="cup"
          text={`${cup.held ? 'go' : 'hold'} ${cup.id}`}
          class="small"
          pressed={cup.held}
          stays
        >
          {t('Hold the next round')}
        </CommandButton>
      )}
      {(inRound || cup.fresh) && (
        <button type="button" class="button small" onClick={ask('replay', `${cup.id} ${cup.turn}`)}>
          {t('Replay round')}
        </button>
      )}
      {!cup.finished && (
        <button type="button" class="button small" onClick={ask('off', cup.id)}>
          {t('Call off the cup')}
        </button>
      )}
      {asked && (
        <Dialog title={t(QUESTIONS[asked.action].title)} onClose={close}>
          <Question text={t(QUESTIONS[asked.action].text)} onCancel={close}>
            <button
              type="button"
              class="button danger"
              onClick={() => {
                session.command('cup', 0, `${asked.action} ${asked.about}`);
                close();
                visit.dialog.value = null;
              }}
            >
              {t(QUESTIONS[asked.action].answer)}
            </button>
          </Question>
        </Dialog>
      )}
    </>
  );
}
