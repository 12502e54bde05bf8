import type { ReadonlySignal } from '@preact/signals';
import type { Panel } from '../../../../shared/protocol/protocol.ts';
import { useIsNew } from '../parts/timeout.ts';
import './house-panels.css';
import { t } from '../../i18n/index.ts';
import { panelOwn, panelStatus, ruleDescription, ruleName } from '../../i18n/server.ts';

/** How long a rule explains itself to somebody who has just come into its round. */
const EXPLAINED_MS = 15_000;

/** What the round's house rules say: how things stand, and how the player is doing. */
export function HousePanels({ of }: { of: ReadonlySignal<readonly Panel[]> }) {
  const panels = of.value;
  const explaining = useIsNew(EXPLAINED_MS);
  if (panels.length === 0) return null;
  return (
    <ul class="house-panels" aria-label={t('House rules')}>
      {panels.map((panel) => (
        <li key={panel.name} class="glass">
          <b dir="auto">{ruleName(panel)}</b>
          {explaining && (
            <p class="explained" dir="auto">
              {ruleDescription(panel)}
            </p>
          )}
          <p dir="auto">{panelStatus(panel)}</p>
          <p class="own" dir="auto">
            {panelOwn(panel)}
          </p>
        </li>
      ))}
    </ul>
  );
}
