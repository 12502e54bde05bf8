// Buttons that several of a room's screens offer.

import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from '../parts/icon.tsx';
import { useRoom } from './context.ts';
import type { Sheet } from './visit.ts';

interface CommandProps {
  verb: string;
  target?: number;
  text?: string;
  class?: string;
  icon?: IconName;
  pressed?: boolean;
  disabled?: boolean;
  children: ComponentChildren;
}

/** Sends a command, and closes any dialog so that the answer can be seen. */
export function CommandButton(props: CommandProps) {
  const { session, visit } = useRoom();
  return (
    <button
      type="button"
      class={`button ${props.class ?? ''}`}
      aria-pressed={props.pressed}
      disabled={props.disabled}
      onClick={() => {
        session.command(props.verb, props.target, props.text);
        visit.sheet.value = null;
      }}
    >
      {props.icon && <Icon name={props.icon} />}
      {props.children}
    </button>
  );
}

/** Opens one of the room's dialogs. */
export function SheetButton(props: { sheet: Sheet; icon: IconName; children: ComponentChildren }) {
  const { visit } = useRoom();
  return (
    <button
      type="button"
      class="button"
      onClick={() => {
        visit.sheet.value = props.sheet;
      }}
    >
      <Icon name={props.icon} />
      {props.children}
    </button>
  );
}

export function SeatButton({ class: look }: { class?: string }) {
  const { roster, you } = useRoom();
  if (you.seated) {
    return (
      <CommandButton verb="watch" icon="eye" class={look}>
        Just watch
      </CommandButton>
    );
  }
  // A bot gives up its seat to a person.
  const free = roster.members.filter(({ seated, bot }) => seated && !bot).length < roster.settings.seats;
  return (
    <CommandButton verb="sit" icon="seat" class={look} disabled={!free}>
      {free ? 'Take a seat' : 'No seat is free'}
    </CommandButton>
  );
}

export function ReadyButton({ class: look }: { class?: string }) {
  const { you } = useRoom();
  return (
    <CommandButton verb="ready" text={you.ready ? 'off' : 'on'} icon="check" class={look} pressed={you.ready}>
      Ready
    </CommandButton>
  );
}

export function LockButton({ class: look }: { class?: string }) {
  const { roster } = useRoom();
  return (
    <CommandButton verb={roster.locked ? 'unlock' : 'lock'} icon="lock" class={look}>
      {roster.locked ? 'Unlock room' : 'Lock room'}
    </CommandButton>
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
        Waiting for {host ? <bdi translate={false}>{host.name}</bdi> : 'the host'} to{' '}
        {host?.connected ? 'begin' : 'come back'}
      </p>
    );
  }
  if (guests.length === 0)
    return <p class="quiet grow">Send the link to friends. They can also drop in later.</p>;
  return (
    <p class="quiet grow">
      {ready === guests.length ? 'Everybody is ready' : `Ready: ${ready} of ${guests.length}`}
    </p>
  );
}
