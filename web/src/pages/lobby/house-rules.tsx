// The server's house rules: switches for the host, and for everybody else those that are on.

import { useId } from 'preact/hooks';
import { type HouseRule, MAX_RULES } from '../../../../shared/protocol/protocol.ts';
import { language, t } from '../../i18n/index.ts';
import { ruleDescription, ruleName } from '../../i18n/server.ts';
import { SPARKS } from '../game-text.ts';
import { useRoom } from '../room/context.ts';
import { useSetting } from './use-setting.ts';
import './house-rules.css';

/** Those that have become modes are left out. They are in the list for released clients only. */
export function useRulesOn(): HouseRule[] {
  return useRoom().session.rules.value.filter(({ on, game }) => on && !game);
}

export function HouseRules() {
  const { session, hosting, roster } = useRoom();
  const actual = session.rules.value.filter(({ on }) => on).map(({ id }) => id);
  const ticked = useSetting('rules', actual, (ids) => ids.join(','));
  const shown = session.rules.value
    .filter(({ on, game }) => !game && (hosting || on))
    .sort((a, b) => ruleName(a).localeCompare(ruleName(b), language.value.tag));
  if (shown.length === 0) return null;
  // A mode's script takes one of the room's places for scripts.
  const scripts =
    shown.filter(({ id }) => ticked.value.includes(id)).length + Number(roster.settings.game !== SPARKS);
  return (
    <>
      <h2>{t('House rules')}</h2>
      {shown.map((rule) => (
        <Rule
          key={rule.id}
          rule={{ ...rule, on: ticked.value.includes(rule.id) }}
          full={scripts >= MAX_RULES}
          onChange={(on) =>
            ticked.onChange([...ticked.value.filter((id) => id !== rule.id), ...(on ? [rule.id] : [])])
          }
        />
      ))}
    </>
  );
}

function Rule({ rule, full, onChange }: { rule: HouseRule; full: boolean; onChange: (on: boolean) => void }) {
  const about = useId();
  return (
    <div class={rule.on ? 'house-rule on' : 'house-rule'}>
      <label class="field switch">
        <bdi>{ruleName(rule)}</bdi>
        <input
          type="checkbox"
          checked={rule.on}
          disabled={full && !rule.on}
          aria-describedby={about}
          onChange={(event) => onChange(event.currentTarget.checked)}
        />
      </label>
      <p id={about} class="quiet" dir="auto">
        {ruleDescription(rule)}
      </p>
    </div>
  );
}
