import { Mode } from '../../../../shared/protocol/protocol.ts';
import { formatClock, isolate, t } from '../../i18n/index.ts';
import { ruleName, titleText } from '../../i18n/server.ts';
import { ChatPanel } from '../chat/log.tsx';
import { gameName, SPARKS } from '../game-text.ts';
import { Invitation } from '../reserve/lazy.tsx';
import { CommandButton, Readiness, ReadyButton, SeatButton } from '../room/actions.tsx';
import { AsControllerLink } from '../room/as-controller.tsx';
import { useRoom } from '../room/context.ts';
import { RoomHeader } from '../room/header.tsx';
import { Invite } from '../room/invite.tsx';
import { chosenGame } from '../room/round-rules.ts';
import { ScreenLink } from '../screen/lazy.tsx';
import { useRulesOn } from './house-rules.tsx';
import { MemberList } from './member-list.tsx';
import { Rules } from './rules.tsx';
import './lobby.css';

/** The room's settings in one line. */
export function useRoomFacts(): string {
  const { session, roster } = useRoom();
  const { settings } = roster;
  const { cupRounds } = settings;
  const game = cupRounds ? null : chosenGame(session)?.info;
  const facts = [
    cupRounds && t('{count, plural, one {A cup of # round} other {A cup of # rounds}}', { count: cupRounds }),
    game && game.id !== SPARKS && isolate(gameName(game)),
    settings.mode === Mode.Teams
      ? t('{count, plural, one {# team} other {# teams}}', { count: settings.teams })
      : t('Free for all'),
    ...useRulesOn().map((rule) => isolate(ruleName(rule))),
    formatClock(settings.roundSeconds),
    // translators: Of a room.
    settings.public ? t('Public') : t('Unlisted'),
    settings.classroom && t('Classroom'),
    settings.password && t('Password'),
    // translators: Of a room: nobody new may enter.
    roster.locked && t('Locked'),
  ];
  return facts.filter(Boolean).join(' · ');
}

export function Lobby() {
  const { roster, code, you, hosting } = useRoom();
  const facts = useRoomFacts();
  return (
    <main class="screen veiled">
      <div class="lobby">
        <RoomHeader>
          <h1 class="clipped">
            <bdi translate={false}>{titleText(roster) || t('Room {code}', { code })}</bdi>
          </h1>
          <p class="quiet">{facts}</p>
        </RoomHeader>
        <section class="panel lobby-invite" aria-label={t('Invite')}>
          <Invite />
          <AsControllerLink />
          {roster.reserved && <Invitation code={code} />}
          <ScreenLink code={code} class="small" />
        </section>
        <MemberList />
        <div class="panel go-bar row">
          <Readiness />
          {hosting ? (
            <CommandButton verb="start" class="primary big">
              {/* translators: A verb, on the button that starts the round. */}
              {t('Start')}
            </CommandButton>
          ) : you.seated ? (
            <ReadyButton class="primary big" />
          ) : (
            <SeatButton class="primary" />
          )}
        </div>
        <ChatPanel />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a guest has nothing in it to focus, and must be able to scroll it */}
        <section class="panel lobby-rules" aria-label={t('Room settings')} tabIndex={0}>
          <Rules />
        </section>
      </div>
    </main>
  );
}
