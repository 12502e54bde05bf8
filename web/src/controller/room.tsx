// The controller in its room: who the player is, and under that the pad or what comes between rounds.

import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import type { Member, Roster } from '../../../shared/protocol/protocol.ts';
import { t } from '../i18n/index.ts';
import { keepAwake } from '../pages/display.ts';
import { useTitle } from '../pages/parts/announcer.tsx';
import { Icon } from '../pages/parts/icon.tsx';
import { useScreenChange } from '../pages/parts/stray-input.ts';
import { keepFocus } from '../pages/parts/text-box.tsx';
import { Portrait, Who } from '../pages/parts/who.tsx';
import { Alerts, useAlertTimeout } from '../pages/room/alerts.tsx';
import type { Session } from '../play/session.ts';
import { colourOf, teamName } from '../render/palette.ts';
import { BetweenRounds } from './between-rounds.tsx';
import { code } from './entry.ts';
import { Menu } from './menu.tsx';
import { Pad } from './pad.tsx';
import type { ControllerVisit } from './visit.ts';

export interface RoomProps {
  visit: ControllerVisit;
  session: Session;
  roster: Roster;
  you: Member;
}

export function Room(room: RoomProps) {
  const { visit, session, you } = room;
  const menuOpen = useSignal(false);
  const showMenu = (open: boolean) => () => {
    menuOpen.value = open;
  };
  const steering = visit.steering.value;
  useTitle(t('Room {code}', { code }));
  useScreenChange(steering);
  useAlertTimeout(visit.alert);
  useEffect(keepAwake, []);
  const where = () => session.command('where');
  return (
    <main class="controller" style={{ '--own': you.seated ? colourOf(you) : 'var(--quiet)' }}>
      <header class="row">
        {you.seated && <Portrait who={you} />}
        <h1 class="grow">
          <Who who={you} />
          {you.team > 0 && <small>{teamName(you.team)}</small>}
        </h1>
        {you.seated && (
          <button
            type="button"
            class="button where"
            onMouseDown={keepFocus}
            // While a thumb is on a stick, a second finger makes no click.
            onPointerDown={where}
            onClick={(event) => event.detail === 0 && where()}
          >
            {/* translators: On a phone's button, which makes the player's lantern flash on the shared screen. */}
            {t('Where am I?')}
          </button>
        )}
        <button
          type="button"
          class="button square"
          aria-label={t('Menu')}
          onMouseDown={keepFocus}
          onClick={showMenu(true)}
        >
          <Icon name="menu" />
        </button>
      </header>
      {steering ? <Pad {...room} /> : <BetweenRounds key={visit.readout.phase.value} {...room} />}
      <div class="controller-alerts" role="alert">
        <Alerts visit={visit} />
      </div>
      {menuOpen.value && <Menu session={session} inRound={steering} onClose={showMenu(false)} />}
    </main>
  );
}
