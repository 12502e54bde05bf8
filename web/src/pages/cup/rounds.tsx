import type { Cup, OfferedGame } from '../../../../shared/protocol/protocol.ts';
import { formatNumber, t } from '../../i18n/index.ts';
import { Icon } from '../parts/icon.tsx';
import { roundName } from './names.ts';

/** The playlist of a cup that is on. */
export function CupRounds({ cup, games }: { cup: Cup; games: readonly OfferedGame[] }) {
  return (
    <ol class="cup-rounds" aria-label={t('Playlist')}>
      {cup.rounds.map((round, index) => (
        <li key={index} aria-current={index === cup.counted ? 'step' : undefined}>
          <b>{formatNumber(index + 1)}</b>
          <span class="grow">{roundName(round, games)}</span>
          {index < cup.counted && <Icon name="check" />}
        </li>
      ))}
    </ol>
  );
}

export function HowItIsScored() {
  return (
    <p class="quiet cup-rules">
      {t(
        'A round earns 15, 12, 10, 8, 7 points and so on by place, and at least 1. A tie in the table goes to the most wins, then the most second places and so on, and then the latest round.',
      )}
    </p>
  );
}
