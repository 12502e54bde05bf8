import { Mode } from '../../../../shared/protocol/protocol.ts';
import { CommandButton, Readiness, ReadyButton, SeatButton } from '../room/actions.tsx';
import { ChatPanel } from '../room/chat.tsx';
import { useRoom } from '../room/context.ts';
import { RoomHeader } from '../room/header.tsx';
import { Invite } from '../room/invite.tsx';
import { clockText } from '../text.ts';
import { useRulesOn } from './house-rules.tsx';
import { MemberList } from './member-list.tsx';
import { Rules } from './rules.tsx';
import './lobby.css';

export function Lobby() {
  const { roster, code, you, hosting } = useRoom();
  const { settings } = roster;
  const facts = [
    settings.mode === Mode.Teams ? `${settings.teams} teams` : 'Free for all',
    ...useRulesOn().map(({ name }) => name),
    clockText(settings.roundSeconds),
    settings.public ? 'Public' : 'Unlisted',
    settings.password && 'Password',
    roster.locked && 'Locked',
  ];
  return (
    <main class="screen veiled">
      <div class="lobby">
        <RoomHeader>
          <h1 class="clipped">
            <bdi>{settings.title || `Room ${code}`}</bdi>
          </h1>
          <p class="quiet">{facts.filter(Boolean).join(' · ')}</p>
        </RoomHeader>
        <section class="panel lobby-invite" aria-label="Invite">
          <Invite />
        </section>
        <MemberList />
        <div class="panel go-bar row">
          <Readiness />
          {hosting ? (
            <CommandButton verb="start" class="primary big">
              Start
            </CommandButton>
          ) : you.seated ? (
            <ReadyButton class="primary big" />
          ) : (
            <SeatButton class="primary" />
          )}
        </div>
        <ChatPanel />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a guest has nothing in it to focus, and must be able to scroll it */}
        <section class="panel lobby-rules" aria-label="Room settings" tabIndex={0}>
          <Rules />
        </section>
      </div>
    </main>
  );
}
