import { useEffect } from 'preact/hooks';
import { formatOrdinal, t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import { colourOf } from '../../render/palette.ts';
import type { Sheet, Tournament } from '../api.gen.ts';
import { announce } from '../parts/announcer.tsx';
import { useOptional } from '../parts/fetched.ts';
import { Icon } from '../parts/icon.tsx';
import { Name, Portrait, Who } from '../parts/who.tsx';
import { Sparkles } from '../results/podium.tsx';
import { SheetActions } from '../sheet/actions.tsx';
import { SheetTable } from '../sheet/table.tsx';
import { nameOf } from '../sheet/words.ts';

const STEPS = 3;

/** The champion on the podium, the standings, and the ways to take them away. */
export function Ceremony({ tournament, you }: { tournament: Tournament; you: number | undefined }) {
  const { code, revision, champion, standings = [] } = tournament;
  const best = standings
    .slice(0, STEPS)
    .filter(({ place }) => place !== standings[STEPS]?.place) // a place that more share than fit is left to the table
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
        <ol class="podium" aria-label={t('Podium')}>
          {best.map((who, index) => (
            <li key={index} class={`place-${who.place}`} style={{ '--light': colourOf(who) }}>
              <div class="podium-lanterns">
                <Portrait who={who} mood={who.won ? 'happy' : 'calm'} />
              </div>
              <Who who={who} />
              <div class="podium-step">
                <b>{formatOrdinal(who.place)}</b>
              </div>
            </li>
          ))}
        </ol>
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
