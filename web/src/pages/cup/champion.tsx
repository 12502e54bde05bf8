import { useEffect } from 'preact/hooks';
import type { Cup } from '../../../../shared/protocol/protocol.ts';
import { formatNumber, isolate, t } from '../../i18n/index.ts';
import { announce } from '../parts/announcer.tsx';
import { Icon } from '../parts/icon.tsx';
import { Podium } from '../results/podium.tsx';
import { ShareResults } from '../sheet/share.tsx';
import { ownCupResult } from './own-result.ts';

/** The ceremony of a cup that is finished. */
export function CupChampion({ cup, you }: { cup: Cup; you?: number }) {
  const [first, second] = cup.standings;
  const own = you ? cup.standings.find(({ member }) => member === you) : undefined;
  const shared = !first || second?.place === 1;
  const headline = shared
    ? t('The cup is shared!')
    : own === first
      ? t('You are the champion!')
      : t('{name} is the champion!', { name: isolate(first.name) });
  useEffect(() => announce(headline), [headline]);
  return (
    <section class="ceremony cup-champion">
      <Icon name="trophy" />
      <h1>{headline}</h1>
      {!shared && first.points === second?.points && (
        <p class="reason">{t('Level on points, and ahead on the tie-break.')}</p>
      )}
      {own && <p class="own-result">{ownCupResult(own)}</p>}
      <Podium
        steps={cup.standings.map((line) => ({
          who: { ...line, team: 0 },
          place: line.place,
          score: formatNumber(line.points),
        }))}
      />
      <div class="cup-share">
        <ShareResults kind="cup" id={cup.id} />
      </div>
    </section>
  );
}
