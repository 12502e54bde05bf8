import type { ReadonlySignal } from '@preact/signals';
import type { Panel } from '../../../../shared/protocol/protocol.ts';
import { gameGoal } from '../game-text.ts';
import { useIsNew } from '../parts/timeout.ts';
import { lastingFirst, Meters } from './game-meters.tsx';
import { useWatched } from './watched.ts';
import './house-panels.css';
import { t } from '../../i18n/index.ts';
import { panelOwn, panelStatus, ruleDescription, ruleName } from '../../i18n/server.ts';

/** How long a rule explains itself to somebody who has just come into its round. */
const EXPLAINED_MS = 15_000;

/** What the round's mode and house rules say: how things stand, and how the player is doing. */
export function HousePanels({ of }: { of: ReadonlySignal<readonly Panel[]> }) {
  const panels = of.value;
  const explaining = useIsNew(EXPLAINED_MS);
  const game = useWatched().viewing.readout.game.info.value;
  if (panels.length === 0) return null;
  return (
    <ul class="house-panels" aria-label={game ? t('The game and its house rules') : t('House rules')}>
      {panels.map((panel) => (
        <li key={panel.name} class={panel.game ? 'glass game-panel' : 'glass'}>
          <b dir="auto">{ruleName(panel)}</b>
          {(explaining || (panel.game && !panel.status && !panel.own)) && (
            <p class="explained" dir="auto">
              {panel.game && game ? gameGoal(game) : ruleDescription(panel)}
            </p>
          )}
          <Meters meters={lastingFirst(panel.meters ?? [])} />
          <p dir="auto">{panelStatus(panel)}</p>
          <p class="own" dir="auto">
            {panelOwn(panel)}
          </p>
        </li>
      ))}
    </ul>
  );
}
