// The controller in the lobby and at the results: the player's place, the vote, and Ready or Start.

import { Phase } from '../../../shared/protocol/protocol.ts';
import { t } from '../i18n/index.ts';
import { Trans } from '../i18n/trans.tsx';
import { useIsNew } from '../pages/parts/timeout.ts';
import { Portrait } from '../pages/parts/who.tsx';
import { Vote } from '../pages/results/ballot.tsx';
import { Emotes } from './menu.tsx';
import { CupPlace, Outcome } from './outcome.tsx';
import type { RoomProps } from './room.tsx';

/** For this long a thumb that was meant for the round presses nothing. */
const SETTLE_MS = 700;

export function BetweenRounds(room: RoomProps) {
  const { visit, session, you } = room;
  const over = visit.readout.phase.value === Phase.Results;
  const settling = useIsNew(SETTLE_MS) && over;
  const results = over && session.results.value;
  return (
    <div class="between stack" inert={settling}>
      {results ? (
        <Outcome results={results} cup={session.cup.value} you={you} />
      ) : (
        <div class="between-news">
          {you.seated && <Portrait who={you} mood="happy" />}
          <p>{t('This is your controller. The game is on the shared screen.')}</p>
          <CupPlace cup={session.cup.value} id={you.id} />
        </div>
      )}
      {results && <Vote room={room} settling={settling} />}
      <div class="between-actions stack">
        {results && <Wait {...room} />}
        <MainButton {...room} />
        <Emotes session={session} />
      </div>
    </div>
  );
}

function Wait({ visit, session }: RoomProps) {
  const cup = session.cup.value;
  if (cup?.held && !cup.finished) return <p class="quiet">{t('The next round waits for the host')}</p>;
  const wait = visit.readout.wait.value;
  if (wait === 0) return null;
  return (
    <p class="quiet" role="timer">
      <Trans id="Next round in <b>{wait}</b>" values={{ wait }} />
    </p>
  );
}

function MainButton({ session, roster, you }: RoomProps) {
  const button = (label: string, verb: string, text = '', pressed?: boolean) => (
    <button
      type="button"
      class="button primary big"
      aria-pressed={pressed}
      onClick={(event) => event.detail === 2 || session.command(verb, 0, text)}
    >
      {label}
    </button>
  );
  if (!you.seated) return button(t('Take a seat'), 'sit');
  if (!roster.hosted) return null;
  if (roster.host === you.id) return button(t('Start'), 'start');
  return button(t('Ready'), 'ready', you.ready ? 'off' : 'on', you.ready);
}
