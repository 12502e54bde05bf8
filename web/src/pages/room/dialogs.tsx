// The dialogs that open over a room, one at a time.

import { Phase } from '../../../../shared/protocol/protocol.ts';
import { msg, t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import { CupControls } from '../cup/lazy.tsx';
import { toggleFullScreen } from '../display.ts';
import { RoomGuide } from '../guide/lazy.ts';
import { NameRequests, TurnedAwayList } from '../host/lazy.ts';
import { usePauseKey } from '../host/pause.tsx';
import { WaitingBar } from '../host/waiting-bar.tsx';
import { Rules } from '../lobby/rules.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Icon } from '../parts/icon.tsx';
import { lazyPart } from '../parts/lazy.tsx';
import { Name, Who } from '../parts/who.tsx';
import { ScreenLink } from '../screen/lazy.tsx';
import { openSettings } from '../settings/settings.tsx';
import {
  CommandButton,
  DialogButton,
  LeaveButton,
  LockButton,
  SeatButton,
  TeamButtons,
  unseen,
  useInRound,
} from './actions.tsx';
import { AsControllerLink } from './as-controller.tsx';
import { useRoom } from './context.ts';
import { Invite } from './invite.tsx';
import { MemberOptions, MemberTags } from './member.tsx';
import { AskHost, AskToLeave, AskToWatch, HOST_QUESTIONS } from './questions.tsx';
import { soloOrigin } from './solo.ts';

const DIALOGS = {
  menu: { title: msg('Menu'), Body: Menu },
  invite: { title: msg('Invite friends'), Body: Invite },
  people: { title: msg('People'), Body: People },
  rules: { title: msg('Room settings'), Body: Rules },
  guide: { title: msg('How to play'), Body: RoomGuide },
  kept: {
    title: msg('Kept settings'),
    Body: lazyPart(async () => (await import('../lobby/kept-settings.tsx')).KeptSettings),
  },
  bans: { title: msg('Bans'), Body: Bans },
  names: { title: msg('Names to approve'), Body: NameRequests },
  // translators: The title of the list of people who found the room full or locked.
  turnedAway: { title: msg('Turned away'), Body: TurnedAwayList },
  watch: { title: msg('Give up your seat?'), Body: AskToWatch },
  leave: { title: msg('Leave this round?'), Body: AskToLeave },
};

const HOST_DIALOGS = ['kept', 'bans', 'names', 'turnedAway'];

export function RoomDialogs() {
  usePauseKey();
  const { visit, roster, hosting } = useRoom();
  const inRound = useInRound();
  const dialog = visit.dialog.value;
  const close = () => {
    visit.dialog.value = null;
  };
  const closeAsOutdated = () => {
    queueMicrotask(close);
    return null;
  };
  if (dialog === null) return null;
  if (typeof dialog === 'string') {
    if (HOST_DIALOGS.includes(dialog) ? !hosting : (dialog === 'watch' || dialog === 'leave') && !inRound)
      return closeAsOutdated();
    const { title, Body } = DIALOGS[dialog];
    return (
      <Dialog key={dialog} title={t(title)} wide={dialog === 'guide'} onClose={close}>
        <Body />
      </Dialog>
    );
  }
  const member = roster.members.find(({ id }) => id === (typeof dialog === 'number' ? dialog : dialog.about));
  // Ids are reused, so the dialog of a member who has left would open again for the next holder.
  if (!member) return closeAsOutdated();
  return typeof dialog === 'number' ? (
    <Dialog key={dialog} title={<bdi translate={false}>{member.name}</bdi>} onClose={close}>
      <MemberOptions member={member} />
    </Dialog>
  ) : (
    <Dialog key={dialog.ask} title={t(HOST_QUESTIONS[dialog.ask].title)} onClose={close}>
      <AskHost verb={dialog.ask} member={member} />
    </Dialog>
  );
}

function Menu() {
  const { visit, session, roster, code, you, hosting } = useRoom();
  const alone = soloOrigin(roster) !== null;
  const phase = visit.readout.phase.value;
  const inRound = useInRound();
  return (
    <div class="stack">
      <div class="menu">
        {!alone && (
          <DialogButton dialog="invite" icon="link">
            {t('Invite friends')}
          </DialogButton>
        )}
        <DialogButton dialog="people" icon="people">
          {t('People')}
        </DialogButton>
        <button type="button" class="button" onClick={openSettings}>
          <Icon name="sliders" />
          {t('Settings')}
        </button>
        <DialogButton dialog="rules" icon="crown">
          {t('Room settings')}
        </DialogButton>
        <DialogButton dialog="guide" icon="help">
          {t('How to play')}
        </DialogButton>
        {!alone && !you.screen && <SeatButton />}
        {!alone && !visit.request.screen && !visit.request.tournament && !(inRound && you.seated) && (
          <ScreenLink code={code} />
        )}
        <AsControllerLink />
        {document.fullscreenEnabled && (
          <button type="button" class="button" onClick={toggleFullScreen}>
            <Icon name="expand" />
            {t('Full screen')}
          </button>
        )}
      </div>
      {hosting && (
        <>
          <h3 class="quiet">{t('As the host')}</h3>
          <WaitingBar />
          <div class="menu">
            {inRound && (
              <>
                <CommandButton verb={phase === Phase.Paused ? 'resume' : 'pause'} icon="pause">
                  {phase === Phase.Paused ? t('Resume') : t('Pause')}
                </CommandButton>
                {/* untranslated: the command's argument */}
                <CommandButton verb="end" text="round" icon="flag">
                  {t('End round')}
                </CommandButton>
              </>
            )}
            {!inRound && <TeamButtons />}
            {session.cup.value && <CupControls cup={session.cup.value} />}
            <LockButton />
            {session.bans.value.length > 0 && (
              <DialogButton dialog="bans" icon="people">
                {t('Bans')}
              </DialogButton>
            )}
          </div>
        </>
      )}
      <LeaveButton class="danger">{t('Leave room')}</LeaveButton>
    </div>
  );
}

function People() {
  const { visit, roster } = useRoom();
  return (
    <ul class="people">
      {roster.members.map((member) => (
        <li key={member.id} class="row">
          <Who who={member} />
          <MemberTags member={member} />
          <span class="grow" />
          <button
            type="button"
            class="button small square"
            aria-label={t('Options for {name}', { name: member.name })}
            onClick={() => {
              visit.dialog.value = member.id;
            }}
          >
            <Icon name="more" />
          </button>
        </li>
      ))}
    </ul>
  );
}

function Bans() {
  const bans = useRoom().session.bans.value;
  if (bans.length === 0) return <p class="quiet">{t('Nobody is banned from this room.')}</p>;
  return (
    <ul class="people">
      {bans.map(({ number, name }) => (
        <li key={number} class="row">
          <span class="grow">
            {/* translators: A noun: an entry in the list of bans that has no name. */}
            <Name>{name || t('Ban {number}', { number })}</Name>
          </span>
          <CommandButton verb="unban" text={`#${number}`} class="small" stays>
            {/* translators: A small button. Only screen readers say what is inside the tag. */}
            <Trans id="Lift<unseen> the ban on {name}</unseen>" values={{ name }} tags={{ unseen }} />
          </CommandButton>
        </li>
      ))}
    </ul>
  );
}
