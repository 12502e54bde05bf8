// The settings that a host has kept in this browser, to use in another room.

import { useSignal } from '@preact/signals';
import { formatDate, formatList, t } from '../../i18n/index.ts';
import { titleText } from '../../i18n/server.ts';
import { stored } from '../../storage/stored.ts';
import { Icon } from '../parts/icon.tsx';
import { useRoom } from '../room/context.ts';
import { commandsFor, type Values, valuesOf } from './kept-values.ts';

const VERSION = 1;
const MOST_KEPT = 8;

interface Kept {
  version: number;
  title: string;
  /** Unix milliseconds. */
  at: number;
  values: Values;
}

/** A set of another version stays in the list, and is not shown. */
const kept = stored<Kept[]>('keptSettings', [], Array.isArray);

function isUsable(set: Kept | null): boolean {
  return set?.version === VERSION && typeof set.title === 'string' && Number.isFinite(set.at) && !!set.values;
}

export function KeptSettings() {
  const { session, roster } = useRoom();
  const news = useSignal('');
  const forgotten = useSignal<Kept | null>(null);
  const offer = { games: session.games.value, rules: session.rules.value };
  const sets = kept.value.filter(isUsable);
  const tell = (text: string, undoable: Kept | null = null) => {
    news.value = text;
    forgotten.value = undoable;
  };
  const add = (set: Kept) => {
    const isNew = !sets.some(({ values }) => JSON.stringify(values) === JSON.stringify(set.values));
    if (isNew && sets.length >= MOST_KEPT) return tell(t('There is no space for more. Forget some first.'));
    if (isNew) kept.value = [set, ...kept.value];
    tell(t('These settings are kept in this browser, without the password.'));
  };
  const use = ({ values }: Kept) => {
    const { commands, skipped } = commandsFor(values, offer);
    for (const command of commands) session.command('set', 0, command);
    tell(
      skipped.length > 0
        ? t('These no longer exist, and were skipped: {names}', { names: formatList(skipped) })
        : t('The settings were sent. The chat names any that were refused.'),
    );
  };
  const forget = (set: Kept) => {
    kept.value = kept.value.filter((other) => other !== set);
    tell(t('Forgotten.'), set);
  };
  const keep = () =>
    add({ version: VERSION, title: titleText(roster), at: Date.now(), values: valuesOf(roster, offer) });
  const undoable = forgotten.value;

  return (
    <div class="stack">
      {sets.map((set) => (
        <div key={set.at} class="row">
          <span class="grow">
            <bdi translate={false}>{set.title}</bdi>{' '}
            <small class="quiet">{formatDate(set.at, { dateStyle: 'medium', timeStyle: 'short' })}</small>
          </span>
          <button type="button" class="button small" onClick={(event) => event.detail <= 1 && use(set)}>
            {/* translators: A verb, on a button beside settings that were kept. */}
            {t('Use')}
          </button>
          <button
            type="button"
            class="button small square bare"
            aria-label={t('Forget these settings')}
            onClick={(event) => event.detail <= 1 && forget(set)}
          >
            <Icon name="close" />
          </button>
        </div>
      ))}
      <button type="button" class="button" onClick={keep}>
        {t('Keep this room’s settings')}
      </button>
      <p class="quiet" role="status">
        {news.value}
      </p>
      {undoable && (
        <button type="button" class="button small" onClick={() => add(undoable)}>
          {t('Undo')}
        </button>
      )}
    </div>
  );
}
