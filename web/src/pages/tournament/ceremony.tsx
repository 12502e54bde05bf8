import { useEffect } from 'preact/hooks';
import { t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import type { Sheet, Tournament } from '../api.gen.ts';
import { announce } from '../parts/announcer.tsx';
import { useOptional } from '../parts/fetched.ts';
import { Icon } from '../parts/icon.tsx';
import { Name } from '../parts/who.tsx';
import { PODIUM_STEPS, Podium, Sparkles } from '../results/podium.tsx';
import { SheetActions } from '../sheet/actions.tsx';
import { SheetTable } from '../sheet/table.tsx';
import { nameOf } from '../sheet/words.ts';

/** The champion on the podium, the standings, and the ways to take them away. */
export function Ceremony({ tournament, you }: { tournament: Tournament; you: number | undefined }) {
  const { code, revision, champion, standings = [] } = tournament;
  const best = standings
    .slice(0, PODIUM_STEPS)
    .filter(({ place }) => place !== standings[PODIUM_STEPS]?.place) // a place that more share than fit is left to the table
    .map((line) => ({ ...line, name: nameOf(line) }));
  const name = best[0]?.name ?? '';
  // Without it the ceremony is whole, and the bracket has every result.
  const sheet = useOptional<Sheet>(`tournaments/${code}/standings`, revision);
  useEffect(() => announce(t('{name} is the champion!', { name })), [name]);

  return (
    <>
      <Sparkles />
      <section class="crowning stack">
        <Icon name="trophy" />
        <h2>
          {champion === you ? (
            t('You are the champion!')
          ) : (
            <Trans id="{name} is the champion!" values={{ name: <Name>{name}</Name> }} />
          )}
        </h2>
        <Podium steps={best.map((who) => ({ who, place: who.place }))} />
        {sheet && <SheetActions sheet={sheet} />}
      </section>
      {sheet && (
        <details class="bracket">
          <summary>
            <h2>{t('Standings')}</h2>
          </summary>
          <SheetTable sheet={sheet} />
        </details>
      )}
    </>
  );
}
