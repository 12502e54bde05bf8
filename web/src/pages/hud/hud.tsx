// Everything that lies over the arena during a round. It lets the pointer through, except at its buttons.

import { useSignal } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { RoleState } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import { PauseTool } from '../host/pause.tsx';
import { SeatButton } from '../room/actions.tsx';
import { useRoom } from '../room/context.ts';
import { MemberTags } from '../room/member.tsx';
import { Abilities, Statuses } from './abilities.tsx';
import { Callout } from './callout.tsx';
import { Clock } from './clock.tsx';
import { HudFrame } from './frame.tsx';
import { Advice, OutBar } from './game-advice.tsx';
import { FlankingMeters } from './game-meters.tsx';
import { HousePanels } from './house-panels.tsx';
import { useHudKeys } from './keys.ts';
import { NetGraph, netGraphShown } from './net-graph.tsx';
import { Leaders, ScoreTable } from './scores.tsx';
import { SpectatorBar } from './spectator-bar.tsx';
import { FeedLines, Talk } from './talk.tsx';
import { MenuTool, SoundTool, Tool } from './tools.tsx';

export function Hud() {
  const { visit, session, you, code, roster, hosting } = useRoom();
  const watchers = roster.members.filter(({ seated }) => !seated).length;
  const roomCode = (
    <bdi dir="ltr" translate={false}>
      {code}
    </bdi>
  );
  const out = visit.readout.game.state.value === RoleState.Out;
  const table = useSignal(false);
  const box = useRef<HTMLInputElement>(null);
  const toggleTable = () => {
    table.value = !table.value;
  };

  useHudKeys(table, box);

  return (
    <HudFrame kind={you.seated && !out ? 'playing' : 'watching'} callout={<Callout />}>
      <h1 class="unseen">{t('The round')}</h1>
      <Clock />
      <FlankingMeters of={session.panels} />
      <Leaders onPress={toggleTable} />
      <div class="hud-side">
        <div class="hud-notes">
          {netGraphShown.value && <NetGraph />}
          <HousePanels of={session.panels} />
          <FeedLines />
        </div>
        <Talk box={box} />
      </div>
      <div class="hud-advice">
        <Advice />
        <Statuses />
      </div>
      {out ? (
        <OutBar />
      ) : you.seated ? (
        <Abilities />
      ) : (
        <SpectatorBar>
          <SeatButton class="primary" />
        </SpectatorBar>
      )}
      <div class="hud-tools">
        <SoundTool />
        {hosting && roster.settings.classroom && <PauseTool />}
        {/* translators: A verb: opens the chat. */}
        <Tool label={t('Talk')} icon="chat" onClick={() => box.current?.focus()} />
        <MenuTool />
      </div>
      {table.value && (
        <ScoreTable onPress={toggleTable} tags={(member) => <MemberTags member={member} />}>
          {' '}
          {/* The key replaces the whole sentence, as a browser's translator may have taken over its text. */}
          <span key={watchers}>
            {watchers > 0 ? (
              <Trans id="Room {code}, {count} watching." values={{ code: roomCode, count: watchers }} />
            ) : (
              <Trans id="Room {code}." values={{ code: roomCode }} />
            )}
          </span>
        </ScoreTable>
      )}
    </HudFrame>
  );
}
