// What waits for the host, as counts. It has no names, so a projector may show it.

import { MAX_SEATS, Reason } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { CommandButton, DialogButton } from '../room/actions.tsx';
import { useRoom } from '../room/context.ts';
import { isRoomBot } from '../room/room-bot.ts';

export function WaitingBar() {
  const { session, hosting } = useRoom();
  const { names = [], turnedAway = [] } = session.waiting.value ?? {};
  if (!hosting || names.length + turnedAway.length === 0) return null;
  return (
    <div class="menu waiting-bar">
      {names.length > 0 && (
        <DialogButton dialog="names" icon="pencil">
          {t('{count, plural, one {# name to approve} other {# names to approve}}', { count: names.length })}
        </DialogButton>
      )}
      {turnedAway.length > 0 && (
        <DialogButton dialog="turnedAway" icon="people">
          {t('{count, plural, one {# person turned away} other {# people turned away}}', {
            count: turnedAway.length,
          })}
        </DialogButton>
      )}
      <AddSeats />
    </div>
  );
}

/** How many seats it would take for all who found none to sit, and how many the room can have. */
export function useSeatsWanted(): { wanted: number; possible: number } {
  const { session, roster } = useRoom();
  const seated = roster.members.filter((member) => member.seated && !isRoomBot(member)).length;
  const outside = session.waiting.value?.turnedAway.filter(({ reason }) => reason !== Reason.Locked) ?? [];
  const wanted = seated + outside.length;
  return { wanted, possible: Math.min(wanted, MAX_SEATS) };
}

/** It sends the total, so a second press adds no more. */
export function AddSeats() {
  const { possible } = useSeatsWanted();
  const count = possible - useRoom().roster.settings.seats;
  if (count <= 0) return null;
  return (
    // untranslated: the option's name in the command
    <CommandButton verb="set" text={`seats ${possible}`} icon="seat" class="primary" stays>
      {t('{count, plural, one {Add # seat} other {Add # seats}}', { count })}
    </CommandButton>
  );
}
