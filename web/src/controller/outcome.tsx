// How the round and the cup have gone for the player.

import type { Cup, Member, Results } from '../../../shared/protocol/protocol.ts';
import { formatNumber, formatOrdinal, t } from '../i18n/index.ts';
import { ownCupResult } from '../pages/cup/own-result.ts';
import { headlineOf, summaryOf } from '../pages/results/headline.ts';
import { findPlayer } from '../pages/results/same-player.ts';

export function Outcome({ results, cup, you }: { results: Results; cup: Cup | null; you: Member }) {
  const own = findPlayer(results.standings, you);
  return (
    <div class="between-news" role="status">
      <h2>{headlineOf(results, own)}</h2>
      <p>{summaryOf(results, own)}</p>
      <CupPlace cup={cup} id={you.id} />
    </div>
  );
}

export function CupPlace({ cup, id }: { cup: Cup | null; id: number }) {
  const own = cup?.standings.find(({ member }) => member === id);
  if (!cup || !own) return null;
  if (cup.finished) return <p>{ownCupResult(own)}</p>;
  return (
    <p>
      {t('Cup')} <b>{formatOrdinal(own.place)}</b> · {t('Points')} <b>{formatNumber(own.points)}</b>
    </p>
  );
}
