import { useSignal } from '@preact/signals';
import { useId } from 'preact/hooks';
import {
  MAX_ROUND_SECONDS,
  MAX_SEATS,
  MAX_TEXT_BYTES,
  MAX_TITLE_LENGTH,
  MIN_ROUND_SECONDS,
  MIN_SEATS,
} from '../../../../shared/protocol/protocol.ts';
import { formatClock, t } from '../../i18n/index.ts';
import type { TournamentSettings } from '../api.gen.ts';
import { gameName, SPARKS } from '../game-text.ts';
import { MapPicker } from '../maps/lazy.tsx';
import { Slider } from '../parts/fields.tsx';
import { Icon } from '../parts/icon.tsx';
import { Problem, useRequest } from '../parts/request.tsx';
import { TextBox } from '../parts/text-box.tsx';
import { useGames } from '../parts/use-games.ts';
import { placeName } from './words.ts';

/** The longest wait and break that the sliders offer. The API takes longer ones. */
const MOST_SECONDS = 120;

interface FormProps {
  initial: TournamentSettings;
  /** That of the initial map. */
  mapName?: string | undefined;
  /** The label of the button. */
  action: string;
  onSubmit: (settings: TournamentSettings) => Promise<void>;
}

export function SettingsForm({ initial, mapName, action, onSubmit }: FormProps) {
  const draft = useSignal(initial);
  const title = useSignal(initial.title);
  const id = useId();
  const picking = useSignal(false);
  const picked = useSignal('');
  const showPicker = (shown: boolean) => () => {
    picking.value = shown;
  };
  const { busy, problem, run } = useRequest();
  const games = useGames();
  const settings = draft.value;
  const set = (change: Partial<TournamentSettings>) => {
    const next = { ...draft.value, ...change };
    draft.value = { ...next, advance: Math.min(next.advance, Math.floor(next.heatSize / 2)) };
  };
  const submit = () => run(() => onSubmit({ ...draft.value, title: title.value }));
  const slider = (name: 'heatSize' | 'advance' | 'roundSeconds' | 'waitSeconds' | 'breakSeconds') => ({
    value: settings[name],
    onChange: (value: number) => set({ [name]: value }),
  });

  return (
    <div class="stack tournament-settings">
      <div class="fields">
        <div class="field">
          <label for={id}>{t('Title')}</label>
          <TextBox
            id={id}
            text={title}
            characters={MAX_TITLE_LENGTH}
            bytes={MAX_TEXT_BYTES}
            onEnter={submit}
          />
        </div>
        {/* translators: The most players in one heat (one round) of a tournament. */}
        <Slider label={t('Heat size')} min={MIN_SEATS} max={MAX_SEATS} {...slider('heatSize')} />
        {settings.heatSize >= 4 && (
          // translators: How many players of each heat reach a tournament's next stage.
          <Slider
            label={t('How many go on')}
            min={1}
            max={Math.floor(settings.heatSize / 2)}
            {...slider('advance')}
          />
        )}
        <div class="field">
          <label for={`${id}game`}>{t('Game')}</label>
          <select
            id={`${id}game`}
            class="input"
            value={settings.game}
            onChange={(event) => set({ game: event.currentTarget.value })}
          >
            <option value={SPARKS}>{gameName(null)}</option>
            {games.map((game) => (
              <option key={game.id} value={game.id}>
                {gameName(game)}
              </option>
            ))}
          </select>
        </div>
        <div class="field">
          <span id={`${id}map`}>{t('Map')}</span>
          <button type="button" class="button" aria-describedby={`${id}map`} onClick={showPicker(true)}>
            <Icon name="map" />
            <bdi class="name" translate={false}>
              {picked.value || placeName(settings, mapName)}
            </bdi>
          </button>
        </div>
        <Slider
          label={t('Length')}
          min={MIN_ROUND_SECONDS}
          max={MAX_ROUND_SECONDS}
          step={30}
          show={formatClock}
          {...slider('roundSeconds')}
        />
        <Slider
          label={t('Wait for latecomers')}
          min={5}
          max={MOST_SECONDS}
          step={5}
          show={formatClock}
          {...slider('waitSeconds')}
        />
        <Slider
          label={t('Break between stages')}
          min={0}
          max={MOST_SECONDS}
          step={5}
          show={formatClock}
          {...slider('breakSeconds')}
        />
      </div>
      <Problem text={problem.value} />
      <button type="button" class="button primary" aria-disabled={busy.value} onClick={submit}>
        {busy.value && <span class="spinner" />}
        {action}
      </button>
      {picking.value && (
        <MapPicker
          chosen={{ map: settings.map, layout: settings.layout || 'garden' }}
          players={settings.heatSize}
          onPick={({ map, layout, title }) => {
            set({ map, layout });
            picked.value = title;
            picking.value = false;
          }}
          onClose={showPicker(false)}
        />
      )}
    </div>
  );
}
