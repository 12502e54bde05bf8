import type { Cup } from '../../../../shared/protocol/protocol.ts';
import { formatNumber, t } from '../../i18n/index.ts';
import { Who } from '../parts/who.tsx';

/** There is room on a phone for the points of so many rounds, which are the latest. */
const ROUNDS_SHOWN = 3;

export function CupTable({ cup, you }: { cup: Cup; you?: number }) {
  const first = Math.max(cup.counted - ROUNDS_SHOWN, 0);
  const rounds = Array.from({ length: cup.counted - first }, (_, index) => first + index);
  return (
    <table class="table cup-table" aria-label={t('Cup table')}>
      <thead>
        <tr>
          <th>#</th>
          <th>{t('Lantern')}</th>
          {rounds.map((round) => (
            <th key={round} class="number" aria-label={t('Round {number}', { number: round + 1 })}>
              {/* translators: "Round 2", as short as can be, over a narrow column. */}
              {t('R{number}', { number: round + 1 })}
            </th>
          ))}
          <th class="number">{t('Points')}</th>
        </tr>
      </thead>
      <tbody>
        {cup.standings.map((line, index) => (
          <tr key={index} class={you && line.member === you ? 'you' : undefined}>
            <td class="quiet">{formatNumber(line.place)}</td>
            <td class="name-cell">
              <span class="row">
                <Who who={{ ...line, team: 0 }} />
                {line.bot && <span class="tag">{t('bot')}</span>}
                {/* translators: A small tag on a player who has left the room. */}
                {!line.member && !line.bot && <span class="tag">{t('gone')}</span>}
              </span>
            </td>
            {rounds.map((round) => (
              <td key={round} class="number quiet">
                {line.rounds[round] ? formatNumber(line.rounds[round]) : '–'}
              </td>
            ))}
            <th class="number">{formatNumber(line.points)}</th>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
