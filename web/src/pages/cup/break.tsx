// A cup's parts of the results screen: its table, and the way on to the next round.

import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { Cup } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import { Choice } from '../parts/fields.tsx';
import { BackToLobby, CommandButton, ReadyButton, SeatButton } from '../room/actions.tsx';
import { useRoom } from '../room/context.ts';
import { CupControls } from './controls.tsx';
import { roundName } from './names.ts';
import { HowItIsScored } from './rounds.tsx';
import { CupTable } from './table.tsx';

/** The cup's table, or at a press the round's own, which is the children. */
export function CupStandings({ cup, children }: { cup: Cup; children: ComponentChildren }) {
  const { you } = useRoom();
  const shown = useSignal(0);
  if (cup.counted === 0) return <>{children}</>;
  return (
    <div class="cup-standings">
      <div class="panel">
        <Choice
          label={t('Standings')}
          options={[t('Cup'), t('This round')]}
          value={shown.value}
          onChange={(index) => {
            shown.value = index;
          }}
        />
      </div>
      {shown.value ? (
        children
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a long table
        <section class="panel standings" aria-label={t('Cup table')} tabIndex={0}>
          <CupTable cup={cup} you={you.id} />
          <HowItIsScored />
        </section>
      )}
    </div>
  );
}

export function CupBreak({ cup }: { cup: Cup }) {
  const { session, hosting, you, visit } = useRoom();
  const next = cup.rounds[cup.counted];
  return (
    <div class="panel go-bar row cup-break">
      <div class="cup-next">
        {next ? (
          <>
            <p class="next-round" role="timer">
              {cup.held ? (
                t('The next round waits for the host')
              ) : (
                <Trans id="Next round in <b>{wait}</b>" values={{ wait: visit.readout.wait.value }} />
              )}
            </p>
            <p class="quiet">
              {/* translators: The round is the names of a mode and a map. */}
              {t('Round {number} of {rounds}: {round}', {
                number: cup.counted + 1,
                rounds: cup.rounds.length,
                round: roundName(next, session.games.value),
              })}
            </p>
          </>
        ) : (
          <p class="quiet">{t('The cup is over.')}</p>
        )}
      </div>
      {!hosting ? (
        you.seated ? (
          <ReadyButton class="primary" />
        ) : (
          <SeatButton class="primary" />
        )
      ) : next ? (
        // untranslated: the command's arguments
        <CommandButton key="next" verb="cup" text={`next ${cup.id} ${cup.turn}`} class="primary">
          {t('Start now')}
        </CommandButton>
      ) : (
        <BackToLobby class="primary" />
      )}
      {hosting && (
        <div class="row wrap cup-controls">
          <CupControls cup={cup} />
        </div>
      )}
    </div>
  );
}
