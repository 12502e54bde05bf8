import { formatDate, t } from '../../i18n/index.ts';
import type { Reservation } from '../api.gen.ts';
import { useOptional } from '../parts/fetched.ts';
import { urlOf } from '../router.ts';
import './reserve.css';

/** A moment in the reader's own zone, which it names. */
export function timeText(when: number): string {
  return formatDate(when, {
    weekday: 'short',
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
    timeZoneName: 'short',
  });
}

/** Null until it has come, and for one that is over. A room works without it. */
export function useReservation(code: string): Reservation | null {
  return useOptional(`reservations/${code}`);
}

/** When a reserved room's game begins, and a calendar file for that. */
export function Invitation({ code, titled }: { code: string; titled?: boolean }) {
  const { title = '', startsAt = 0 } = useReservation(code) ?? {};
  if (!startsAt && !(titled && title)) return null;
  return (
    <div class="invitation">
      {titled && title && (
        <b dir="auto" translate={false}>
          {title}
        </b>
      )}
      {startsAt > 0 && (
        <>
          {/* translators: The time is a day and a time of day. */}
          <time dateTime={new Date(startsAt).toISOString()}>
            {t('Begins: {time}', { time: timeText(startsAt) })}
          </time>
          <a href={urlOf(`api/reservations/${code}.ics`)} download>
            {t('Add to calendar')}
          </a>
        </>
      )}
    </div>
  );
}
