// The dialogs that open over a room, one at a time.

import { Phase } from '../../../../shared/protocol/protocol.ts';
import { Rules } from '../lobby/rules.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Icon } from '../parts/icon.tsx';
import { Who } from '../parts/who.tsx';
import { urlOf } from '../router.ts';
import { openSettings } from '../settings/settings.tsx';
import { isolate } from '../text.ts';
import { CommandButton, LockButton, SeatButton, SheetButton } from './actions.tsx';
import { useRoom } from './context.ts';
import { leave } from './entry.ts';
import { Invite } from './invite.tsx';
import { MemberOptions, MemberTags } from './member.tsx';
import { toggleFullScreen } from './screen.ts';

const SHEETS = {
  menu: { title: 'Menu', Body: Menu },
  invite: { title: 'Invite friends', Body: Invite },
  people: { title: 'People', Body: People },
  rules: { title: 'Room settings', Body: Rules },
};

export function Sheets() {
  const { visit, roster } = useRoom();
  const sheet = visit.sheet.value;
  const close = () => {
    visit.sheet.value = null;
  };
  if (typeof sheet === 'string') {
    const { title, Body } = SHEETS[sheet];
    return (
      <Dialog key={sheet} title={title} onClose={close}>
        <Body />
      </Dialog>
    );
  }
  const member = roster.members.find(({ id }) => id === sheet);
  // Close it when the member leaves: ids are reused, and the dialog would open again for the next holder.
  if (!member && sheet !== null) queueMicrotask(close);
  return (
    member && (
      <Dialog key={sheet} title={<bdi translate={false}>{member.name}</bdi>} onClose={close}>
        <MemberOptions member={member} />
      </Dialog>
    )
  );
}

function Menu() {
  const { visit, hosting } = useRoom();
  const phase = visit.readout.phase.value;
  const inRound = phase !== Phase.Lobby && phase !== Phase.Results;
  return (
    <div class="stack">
      <div class="menu">
        <SheetButton sheet="invite" icon="link">
          Invite friends
        </SheetButton>
        <SheetButton sheet="people" icon="people">
          People
        </SheetButton>
        <button type="button" class="button" onClick={openSettings}>
          <Icon name="sliders" />
          Settings
        </button>
        <a class="button" href={urlOf('how-to-play')} target="_blank" rel="noopener">
          <Icon name="help" />
          How to play
        </a>
        <SeatButton />
        {document.fullscreenEnabled && (
          <button type="button" class="button" onClick={toggleFullScreen}>
            <Icon name="expand" />
            Full screen
          </button>
        )}
      </div>
      {hosting && (
        <>
          <h3 class="quiet">As the host</h3>
          <div class="menu">
            {inRound && (
              <>
                <CommandButton verb={phase === Phase.Paused ? 'resume' : 'pause'} icon="pause">
                  {phase === Phase.Paused ? 'Resume' : 'Pause'}
                </CommandButton>
                <CommandButton verb="end" icon="flag">
                  End round
                </CommandButton>
              </>
            )}
            <LockButton />
            <SheetButton sheet="rules" icon="crown">
              Room settings
            </SheetButton>
          </div>
        </>
      )}
      <button type="button" class="button danger" onClick={leave}>
        <Icon name="leave" />
        Leave room
      </button>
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
            aria-label={`Options for ${isolate(member.name)}`}
            onClick={() => {
              visit.sheet.value = member.id;
            }}
          >
            <Icon name="more" />
          </button>
        </li>
      ))}
    </ul>
  );
}
