// What can be done with a drawing: try it, test it and save it.

import { signal } from '@preact/signals';
import { t } from '../../i18n/index.ts';
import { ruleName } from '../../i18n/server.ts';
import { postText } from '../api.ts';
import { SPARKS } from '../game-text.ts';
import { Icon } from '../parts/icon.tsx';
import { Problem, useRequest } from '../parts/request.tsx';
import { useGames } from '../parts/use-games.ts';
import { enter, visit } from '../room/entry.ts';
import { navigate, path } from '../router.ts';
import { checked, draftText, faulty } from './check.ts';
import { TestButton } from './playtest.tsx';

/** How many play in "Try it", unless the map suits only fewer or only more. */
const USUAL_PLAYERS = 6;
const [FEWEST_PLAYERS, MOST_PLAYERS] = [3, 12];

const game = signal(SPARKS);

/** Whoever has left the editor while a request was on its way is not pulled after it. */
const stillHere = () => path.value === 'editor';

async function tryIt(): Promise<void> {
  const { fewestPlayers = 0, mostPlayers = 0 } = checked.value?.check ?? {};
  const suited = Math.min(Math.max(USUAL_PLAYERS, fewestPlayers), mostPlayers || USUAL_PLAYERS);
  const bots = String(Math.min(Math.max(suited, FEWEST_PLAYERS), MOST_PLAYERS));
  const query = new URLSearchParams({ game: game.value, bots });
  const { code } = await postText<{ code: string }>(`maps/try?${query}`, draftText.value);
  if (stillHere()) enter({ code });
}

async function save(): Promise<void> {
  const { id } = await postText<{ id: string }>('maps', draftText.value);
  if (stillHere()) navigate(`m/${id}`);
}

export function Actions() {
  const [trying, saving] = [useRequest(), useRequest()];
  const entering = trying.busy.value || visit.value !== null;
  const busy = entering || saving.busy.value;
  // Without the list there is still Sparks, and the line of faults says that the server is away.
  const games = useGames();
  return (
    <>
      <div class="row wrap">
        <button
          type="button"
          class="button primary grow"
          disabled={faulty.value}
          onClick={() => busy || trying.run(tryIt)}
        >
          {entering ? <span class="spinner" /> : <Icon name="play" />}
          {/* translators: On a button: play on the map that is being drawn. */}
          {t('Try it')}
        </button>
        <select
          class="input editor-game"
          aria-label={t('Game to try')}
          value={game.value}
          onChange={(event) => {
            game.value = event.currentTarget.value;
          }}
        >
          <option value={SPARKS}>{t('Sparks')}</option>
          {games.map((offered) => (
            <option key={offered.id} value={offered.id}>
              {ruleName(offered)}
            </option>
          ))}
        </select>
      </div>
      <Problem text={trying.problem.value} />
      <div class="row wrap">
        <TestButton />
        <button
          type="button"
          class="button grow"
          disabled={faulty.value}
          onClick={() => busy || saving.run(save)}
        >
          {saving.busy.value ? <span class="spinner" /> : <Icon name="link" />}
          {/* translators: A verb, on a button: store the map on the server, which gives it a link. */}
          {t('Save')}
        </button>
      </div>
      <Problem text={saving.problem.value} />
    </>
  );
}
