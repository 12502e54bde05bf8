// The form that reserves a room, and the links of those that this browser has the keys to.

import { useSignal } from '@preact/signals';
import { useEffect, useId, useRef } from 'preact/hooks';
import { MAX_TEXT_BYTES, MAX_TITLE_LENGTH } from '../../../../shared/protocol/protocol.ts';
import { msg, t } from '../../i18n/index.ts';
import type { RoomCreated } from '../api.gen.ts';
import { api } from '../api.ts';
import { CupLength } from '../cup/length.tsx';
import { ShareLine } from '../maps/share-line.tsx';
import { Slider } from '../parts/fields.tsx';
import { Problem, useRequest } from '../parts/request.tsx';
import { TextBox } from '../parts/text-box.tsx';
import { ShownError } from '../problem.ts';
import { enter, visit } from '../room/entry.ts';
import { hostKeyFor, hostKeys, keepHostKey } from '../room/host-key.ts';
import { InviteWarning } from '../room/invite-warning.tsx';
import { ReachNote } from '../room/reach-note.tsx';
import { inviteLink } from '../served.ts';
import { Invitation, timeText, useReservation } from './invitation.tsx';
import '../maps/maps.css';
import './reserve.css';

const MOST_DAYS = 14;
const DAY_MS = 86_400_000;
/** A reservation is made to outlast its starting time by this much, as far as it can. */
const EVENING_MS = DAY_MS / 4;
/** Each is a look-up, and one of a room that has gone counts as a guess. */
const MOST_LISTED = 5;

export function Reserve() {
  const shown = useSignal('');
  const show = (code: string) => {
    shown.value = code;
  };
  if (shown.value) return <Links code={shown.value} />;
  return (
    <div class="stack reserve">
      <Form onReserved={show} />
      {hostKeys.value.slice(0, MOST_LISTED).map(({ code }) => (
        <Earlier key={code} code={code} onShow={show} />
      ))}
    </div>
  );
}

function Form({ onReserved }: { onReserved: (code: string) => void }) {
  const { busy, problem, run } = useRequest();
  const [title, time, chosenDays, cupRounds] = [useSignal(''), useSignal(''), useSignal(7), useSignal(0)];
  const timeBox = useRef<HTMLInputElement>(null);
  const id = useId();
  const starts = time.value ? new Date(time.value) : null;
  const ahead = starts ? starts.getTime() - Date.now() : 0;
  const days = Math.min(Math.max(chosenDays.value, Math.ceil((ahead + EVENING_MS) / DAY_MS)), MOST_DAYS);

  const reserve = () =>
    run(async () => {
      if (timeBox.current?.validity.badInput || !(ahead >= 0 && ahead <= MOST_DAYS * DAY_MS))
        throw new ShownError(msg('Give a day and a time within the next two weeks, or leave both empty.'));
      const { code, hostUrl = '' } = await api<RoomCreated>('rooms', 'POST', {
        title: title.value,
        cupRounds: cupRounds.value,
        reserveHours: days * 24,
        startsAt: starts?.toISOString(),
      });
      keepHostKey(hostUrl);
      onReserved(code);
    });

  return (
    <div class="fields">
      <p class="quiet">
        {t('The room waits for you. Guests who come early stay in the lobby, and you are the host.')}
      </p>
      <div class="field phrase">
        <label for={`${id}title`}>{t('Title')}</label>
        <TextBox
          id={`${id}title`}
          placeholder={t('Friday night lights')}
          text={title}
          characters={MAX_TITLE_LENGTH}
          bytes={MAX_TEXT_BYTES}
          onEnter={() => timeBox.current?.focus()}
        />
      </div>
      <div class="field phrase">
        {/* translators: Before a box for a day and a time, which may be left empty. */}
        <label for={`${id}time`}>{t('Begins')}</label>
        <input
          ref={timeBox}
          id={`${id}time`}
          class="input"
          type="datetime-local"
          onInput={(event) => {
            time.value = event.currentTarget.value;
          }}
        />
      </div>
      <Slider
        // translators: Before a number of days for which a room is reserved.
        label={t('Days kept')}
        min={1}
        max={MOST_DAYS}
        value={days}
        onChange={(value) => {
          chosenDays.value = value;
        }}
      />
      <CupLength
        value={cupRounds.value}
        onChange={(value) => {
          cupRounds.value = value;
        }}
      />
      <Problem text={problem.value} />
      <button type="button" class="button primary" aria-disabled={busy.value} onClick={reserve}>
        {busy.value && <span class="spinner" />}
        {/* translators: A verb, on a button. */}
        {t('Reserve')}
      </button>
    </div>
  );
}

function Earlier({ code, onShow }: { code: string; onShow: (code: string) => void }) {
  const reservation = useReservation(code);
  if (!reservation) return null;
  return (
    <div class="row reserved-earlier">
      <bdi class="grow clipped" translate={false}>
        {reservation.title || code}
      </bdi>
      <button type="button" class="button small" onClick={() => onShow(code)}>
        {t('Show links')}
      </button>
    </div>
  );
}

function Links({ code }: { code: string }) {
  const reservation = useReservation(code);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <div class="stack reserve">
      <h3 ref={heading} tabIndex={-1}>
        {t('The link for your guests')}
      </h3>
      <ShareLine text={inviteLink(`r/${code}`)} label={t('Copy link')} />
      <InviteWarning />
      <ReachNote link={inviteLink(`r/${code}`)} />
      <Invitation code={code} />
      <h3>{t('Your own link')}</h3>
      <p class="quiet">{t('Keep it secret: whoever opens it is the host. This browser remembers it.')}</p>
      {/* untranslated: an address */}
      <ShareLine text={inviteLink(`r/${code}#host=${hostKeyFor(code)}`)} label={t('Copy the host’s link')} />
      {reservation && (
        <p class="quiet">{t('Reserved until: {time}', { time: timeText(reservation.endsAt) })}</p>
      )}
      <button type="button" class="button primary" onClick={() => visit.peek() || enter({ code })}>
        {t('Enter and set it up')}
      </button>
    </div>
  );
}
