// The names that wait for approval, and the people who were turned away. Both have names that nobody has approved,
// so they are shown only in a dialog that the host opens.

import { useSignal } from '@preact/signals';
import { MAX_SEATS, type NameRequest, Reason } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import { Name, Who } from '../parts/who.tsx';
import { CommandButton, LockButton, unseen } from '../room/actions.tsx';
import { useRoom } from '../room/context.ts';
import { AddSeats, useSeatsWanted } from './waiting-bar.tsx';
import './lists.css';

const same = (a: NameRequest) => (b: NameRequest) => a.member === b.member && a.name === b.name;

export function NameRequests() {
  const { session, roster } = useRoom();
  const waiting = session.waiting.value?.names ?? [];
  // Only those that the host has asked to see: a name that arrives later must not slip under "Approve all", or onto a projector.
  const opened = useSignal(waiting);
  const shown = waiting.filter((request) => opened.value.some(same(request)));
  const fresh = waiting.length - shown.length;
  if (waiting.length === 0) return <p class="quiet">{t('No name is waiting for approval.')}</p>;
  return (
    <div class="stack">
      <ul class="people host-list">
        {shown.map(({ member: id, name }) => {
          const member = roster.members.find((other) => other.id === id);
          return (
            <li key={id} class="row">
              <div class="grow">
                <Name>{name}</Name>
                <small class="quiet">{member && <Who who={member} />}</small>
              </div>
              <CommandButton verb="decline" target={id} text={name} class="small" stays>
                {/* translators: A small button that refuses a name. Only screen readers say what is inside the tag. */}
                <Trans id="Decline<unseen> the name {name}</unseen>" values={{ name }} tags={{ unseen }} />
              </CommandButton>
              <CommandButton verb="approve" target={id} text={name} class="small primary" stays>
                {/* translators: A small button. Only screen readers say what is inside the tag. */}
                <Trans id="Approve<unseen> the name {name}</unseen>" values={{ name }} tags={{ unseen }} />
              </CommandButton>
            </li>
          );
        })}
      </ul>
      <div class="menu">
        {shown.length > 1 && (
          <button
            type="button"
            class="button"
            onClick={(event) => {
              // The rest of a long list takes another press, as commands are limited in rate.
              if (event.detail === 2) return;
              for (const { member, name } of shown.slice(0, MAX_SEATS))
                session.command('approve', member, name);
            }}
          >
            {t('Approve all of these')}
          </button>
        )}
        {fresh > 0 && (
          <button
            type="button"
            class="button"
            onClick={() => {
              opened.value = waiting;
            }}
          >
            {t('{count, plural, one {Show # new name} other {Show # new names}}', { count: fresh })}
          </button>
        )}
      </div>
    </div>
  );
}

export function TurnedAwayList() {
  const { session, roster } = useRoom();
  const people = session.waiting.value?.turnedAway ?? [];
  const { wanted, possible } = useSeatsWanted();
  if (people.length === 0) return <p class="quiet">{t('Nobody is waiting to come in.')}</p>;
  return (
    <div class="stack">
      <p class="quiet">
        {t('Whoever still has the page open comes in as soon as there is a place.')}{' '}
        {wanted > possible && t('A room has {seats} seats at most.', { seats: MAX_SEATS })}
      </p>
      <ul class="people host-list">
        {people.map(({ name, reason }, index) => (
          <li key={index} class="row">
            {/* translators: Stands for a name that is not shown. */}
            <span class="grow">{name ? <Name>{name}</Name> : t('Somebody')}</span>
            <span class="quiet">
              {reason === Reason.Locked ? t('The room was locked') : t('The room was full')}
            </span>
          </li>
        ))}
      </ul>
      <div class="menu">
        <AddSeats />
        {roster.locked && <LockButton />}
        <CommandButton verb="forget" icon="close">
          {t('Clear the list')}
        </CommandButton>
      </div>
    </div>
  );
}
