// Buttons that several of a room's screens offer.

import type { ComponentChildren } from 'preact';
import { Mode } from '../../../../shared/protocol/protocol.ts';
import { msg, t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import { Icon, type IconName } from '../parts/icon.tsx';
import { Name } from '../parts/who.tsx';
import { useRoom } from './context.ts';
import { leave } from './entry.ts';
import type { RoomDialog } from './visit.ts';

interface CommandProps {
  verb: string;
  target?: number;
  text?: string;
  class?: string;
  icon?: IconName;
  pressed?: boolean;
  disabled?: boolean;
  /** Leaves the dialog open, where that itself shows the outcome. */
  stays?: boolean;
  children: ComponentChildren;
}

/** Sends a command, and closes any dialog so that the outcome can be seen. A double click is one press. */
export function CommandButton(props: CommandProps) {
  const { session, visit } = useRoom();
  return (
    <button
      type="button"
      class={`button ${props.class ?? ''}`}
      aria-pressed={props.pressed}
      disabled={props.disabled}
      onClick={(event) => {
        if (event.detail === 2) return;
        session.command(props.verb, props.target, props.text);
        if (!props.stays) visit.dialog.value = null;
      }}
    >
      {props.icon && <Icon name={props.icon} />}
      {props.children}
    </button>
  );
}

/** A tag for `Trans`: the part of a button's label that only screen readers say. */
export function unseen(text: ComponentChildren) {
  return <span class="unseen">{text}</span>;
}

/** Opens one of the room's dialogs. */
export function DialogButton(props: {
  dialog: RoomDialog;
  icon: IconName;
  class?: string;
  children: ComponentChildren;
}) {
  const { visit } = useRoom();
  return (
    <button
      type="button"
      class={`button ${props.class ?? ''}`}
      onClick={() => {
        visit.dialog.value = props.dialog;
      }}
    >
      <Icon name={props.icon} />
      {props.children}
    </button>
  );
}

/** True from a round's countdown until its results. */
export function useInRound(): boolean {
  return useRoom().visit.readout.inRound.value;
}

/** True if giving up the seat would throw away a score, or sparks that are carried. */
function useHasStake(): boolean {
  const { session, visit, you } = useRoom();
  if (!useInRound() || !you.seated) return false;
  const score = session.sync.value?.scores.find(({ id }) => id === you.id)?.score;
  return !!score || !!visit.readout.carried.value.get(you.id);
}

export function LeaveButton(props: { class?: string; children: ComponentChildren }) {
  const { visit } = useRoom();
  const hasStake = useHasStake();
  const ask = () => {
    visit.dialog.value = 'leave';
  };
  return (
    <button type="button" class={`button ${props.class ?? ''}`} onClick={hasStake ? ask : leave}>
      <Icon name="leave" />
      {props.children}
    </button>
  );
}

export function SeatButton({ class: look }: { class?: string }) {
  const { roster, you, visit } = useRoom();
  const hasStake = useHasStake();
  if (visit.request.tournament) return you.seated ? null : <BackToBracket class={look} />;
  if (hasStake) {
    return (
      <DialogButton dialog="watch" icon="eye" class={look}>
        {t('Just watch')}
      </DialogButton>
    );
  }
  if (you.seated) {
    return (
      <CommandButton verb="watch" icon="eye" class={look}>
        {t('Just watch')}
      </CommandButton>
    );
  }
  // A bot gives up its seat to a person.
  const free = roster.members.filter(({ seated, bot }) => seated && !bot).length < roster.settings.seats;
  return (
    <CommandButton verb="sit" icon="seat" class={look} disabled={!free}>
      {free ? t('Take a seat') : t('No seat is free')}
    </CommandButton>
  );
}

export function BackToBracket({ class: look }: { class?: string | undefined }) {
  return (
    <button type="button" class={`button ${look ?? ''}`} onClick={leave}>
      <Icon name="trophy" />
      {/* translators: The chart of a tournament's heats. Also on a button that leads back to it. */}
      {t('Bracket')}
    </button>
  );
}

/** The host's way from the results to the lobby. */
export function BackToLobby({ class: look }: { class?: string }) {
  return (
    // untranslated: the command's argument
    <CommandButton verb="end" text="results" class={look}>
      {t('Back to lobby')}
    </CommandButton>
  );
}

export function ReadyButton({ class: look }: { class?: string }) {
  const { you } = useRoom();
  return (
    // untranslated: the command's arguments
    <CommandButton verb="ready" text={you.ready ? 'off' : 'on'} icon="check" class={look} pressed={you.ready}>
      {t('Ready')}
    </CommandButton>
  );
}

export function LockButton({ class: look }: { class?: string }) {
  const { roster } = useRoom();
  return (
    <CommandButton verb={roster.locked ? 'unlock' : 'lock'} icon="lock" class={look}>
      {roster.locked ? t('Unlock room') : t('Lock room')}
    </CommandButton>
  );
}

export function TeamButtons({ class: look }: { class?: string }) {
  if (useRoom().roster.settings.mode !== Mode.Teams) return null;
  return (
    <>
      <CommandButton verb="shuffle" icon="shuffle" class={look}>
        {t('Shuffle teams')}
      </CommandButton>
      <CommandButton verb="balance" icon="sliders" class={look}>
        {t('Balance teams')}
      </CommandButton>
    </>
  );
}

/** Who the room is waiting for, between rounds. */
export function Readiness() {
  const { roster, hosting } = useRoom();
  const host = roster.members.find(({ id }) => id === roster.host);
  const guests = roster.members.filter(({ id, seated, bot }) => seated && !bot && id !== roster.host);
  const ready = guests.filter((guest) => guest.ready).length;
  if (!hosting) {
    return (
      <p class="quiet grow">
        {host ? (
          <Trans
            message={
              host.connected ? msg('Waiting for {name} to begin') : msg('Waiting for {name} to come back')
            }
            values={{ name: <Name>{host.name}</Name> }}
          />
        ) : roster.reserved ? (
          t('This room is reserved. Waiting for its host to arrive')
        ) : (
          t('Waiting for the host to come back')
        )}
      </p>
    );
  }
  if (guests.length === 0)
    return <p class="quiet grow">{t('Send the link to friends. They can also drop in later.')}</p>;
  return (
    <p class="quiet grow">
      {ready === guests.length
        ? t('Everybody is ready')
        : t('Ready: {ready} of {total}', { ready, total: guests.length })}
    </p>
  );
}
