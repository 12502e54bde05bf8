import type { CupStanding } from '../../../../shared/protocol/protocol.ts';
import { formatOrdinal, t } from '../../i18n/index.ts';

export function ownCupResult({ place, points }: CupStanding): string {
  // translators: The place is such as "2nd".
  return t('You finished the cup {place}, with {points, plural, one {# point} other {# points}}.', {
    place: formatOrdinal(place),
    points,
  });
}
