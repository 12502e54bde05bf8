import type { ReadonlySignal } from '@preact/signals';
import type { Panel } from '../../../../shared/protocol/protocol.ts';
import { useIsNew } from '../parts/timeout.ts';
import './house-panels.css';

/** How long a rule explains itself to somebody who has just come into its round. */
const EXPLAINED_MS = 15_000;

/** What the round's house rules say: how things stand, and how the player is doing. */
export function HousePanels({ of }: { of: ReadonlySignal<readonly Panel[]> }) {
  const panels = of.value;
  const explaining = useIsNew(EXPLAINED_MS);
  if (panels.length === 0) return null;
  return (
    <ul class="house-panels" aria-label="House rules">
      {panels.map(({ name, description, status, own }) => (
        <li key={name} class="glass">
          <b dir="auto">{name}</b>
          {explaining && (
            <p class="explained" dir="auto">
              {description}
            </p>
          )}
          <p dir="auto">{status}</p>
          <p class="own" dir="auto">
            {own}
          </p>
        </li>
      ))}
    </ul>
  );
}
