import { type Member, Mode } from '../../../../shared/protocol/protocol.ts';
import { keyLabel } from '../../controls/bindings.ts';
import { A, B, LEFT_BUMPER, X, Y } from '../../controls/gamepad.ts';
import { msg, t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import { colourOf } from '../../render/palette.ts';
import { gameGoal, gameName } from '../game-text.ts';
import { WaitingBar } from '../host/waiting-bar.tsx';
import { ACTION_NAMES } from '../hud/action-names.ts';
import { useRoomFacts } from '../lobby/lobby.tsx';
import { Icon } from '../parts/icon.tsx';
import { ServerName } from '../parts/server-name.tsx';
import { Portrait, Who } from '../parts/who.tsx';
import { CommandButton, DialogButton, Readiness } from '../room/actions.tsx';
import { useRoom } from '../room/context.ts';
import { ReachNote } from '../room/reach-note.tsx';
import { chosenGame } from '../room/round-rules.ts';
import { publicLink } from '../served.ts';
import { keyFor } from './keys.ts';
import type { LocalPlayers } from './local-players.ts';
import { Absence, ControllerCode, Prompt, RoomCode, ScanWarning, Tools } from './parts.tsx';
import './lobby.css';

export function ScreenLobby({ locals }: { locals: LocalPlayers }) {
  const { session, roster, hosting } = useRoom();
  const isCup = !!roster.settings.cupRounds;
  const game = isCup ? null : chosenGame(session)?.info;
  const facts = useRoomFacts();
  const seated = roster.members.filter((member) => member.seated);
  const shown = seated.toSorted((a, b) => a.team - b.team || Number(a.bot) - Number(b.bot));
  const address = publicLink('').replace(/^https?:\/\/|\/$/g, '');
  return (
    <main class="screen veiled tv tv-lobby">
      <section class="panel tv-join" aria-label={t('Invite')}>
        <h2>{t('Scan to play with your phone')}</h2>
        <ControllerCode />
        <p>
          {/* translators: The room's code follows, in large letters. */}
          <Trans
            id="Or go to {address} and enter"
            values={{
              address: (
                <b dir="ltr" translate={false}>
                  {address}
                </b>
              ),
            }}
          />
        </p>
        <RoomCode />
        <ScanWarning />
        <ReachNote link={publicLink('')} />
      </section>
      <header class="row">
        <div class="grow">
          <ServerName />
          <h1 class="clipped" dir="auto">
            {isCup ? t('Cup') : gameName(game)}
          </h1>
          <p class="quiet clipped">{game && gameGoal(game)}</p>
        </div>
        <Tools />
      </header>
      <section class="tv-people" aria-label={t('People')}>
        <p class="quiet row">
          <span class="grow">{facts}</span>
          <b>
            {t('{count} of {seats} seats', {
              count: seated.filter(({ person }) => person !== 0).length,
              seats: roster.settings.seats,
            })}
          </b>
        </p>
        <WaitingBar />
        <ul class={shown.length > 15 ? 'many' : shown.length > 8 ? 'some' : 'few'}>
          {shown.map((member) => (
            // A new key starts the flash again.
            <Card
              key={`${member.id} ${locals.located.value.get(member.id)}`}
              member={member}
              locals={locals}
            />
          ))}
        </ul>
      </section>
      <Legend />
      <footer class="row">
        <p class="tv-prompts grow">
          <Prompt button="A">{t('Join, then ready')}</Prompt>
          {roster.settings.mode === Mode.Teams && <Prompt button="◀ ▶">{t('Change team')}</Prompt>}
          <Prompt button="B">{t('Hold to leave')}</Prompt>
          {hosting && <Prompt button="☰">{t('Start')}</Prompt>}
        </p>
        {hosting ? (
          <>
            <DialogButton dialog="rules" icon="crown">
              {t('Room settings')}
            </DialogButton>
            <CommandButton verb="start" class="primary big">
              {t('Start')}
            </CommandButton>
          </>
        ) : (
          <Readiness />
        )}
      </footer>
    </main>
  );
}

const FLASH_MS = 1500;

function Card({ member, locals }: { member: Member; locals: LocalPlayers }) {
  const asked = performance.now() - (locals.located.value.get(member.id) ?? -FLASH_MS) < FLASH_MS;
  const ready = member.ready && !member.bot;
  return (
    <li
      class={`tv-card${member.bot ? ' bot' : ''}${asked ? ' located' : ''}`}
      style={{ '--light': colourOf(member) }}
    >
      <Portrait who={member} mood={ready ? 'happy' : 'calm'} />
      <Who who={member} />
      <Absence member={member} locals={locals} />
      {ready && (
        <span class="tv-ready" role="img" aria-label={t('ready')}>
          <Icon name="check" />
        </span>
      )}
    </li>
  );
}

const ACTIONS = [
  // translators: What one button does: it takes a seat, and in a round it dashes. Keep it short.
  { label: msg('Join, dash'), button: A, onPad: 'A' },
  { label: ACTION_NAMES.throw, button: X, onPad: 'RT' },
  { label: ACTION_NAMES.flare, button: B, onPad: 'B' },
  { label: ACTION_NAMES.dim, button: LEFT_BUMPER, onPad: 'LB' },
  { label: msg('Where am I?'), button: Y, onPad: 'Y' },
];

/** The buttons of a gamepad, and the keys that stand for them. */
function Legend() {
  // untranslated: the codes of keys
  const moves = [['KeyW', 'KeyA', 'KeyS', 'KeyD'].map(keyLabel).join(' '), '↑ ← ↓ →'];
  return (
    <table class="tv-legend">
      <thead>
        <tr>
          <th>{t('Move')}</th>
          {ACTIONS.map(({ label, button }) => (
            <th key={button}>{t(label)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        <tr>
          <th>{t('Gamepad')}</th>
          {ACTIONS.map(({ onPad }) => (
            <td key={onPad}>
              <kbd>{onPad}</kbd>
            </td>
          ))}
        </tr>
        {moves.map((keys, half) => (
          <tr key={half}>
            <th>
              <kbd dir="ltr">{keys}</kbd>
            </th>
            {ACTIONS.map(({ button }) => (
              <td key={button}>
                <kbd>{keyLabel(keyFor(half, button))}</kbd>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
