// The player's own settings. They are kept by the modules that use them; this only binds to their signals.

import { type Signal, signal } from '@preact/signals';
import { muted, volumes } from '../../audio/volumes.ts';
import { dimToggles } from '../../controls/dim.ts';
import { MOTIONS, motion, QUALITIES, quality } from '../../render/preferences.ts';
import { sound } from '../devices.ts';
import { hintsSeen } from '../hud/hints.ts';
import { netGraphShown } from '../hud/net-graph.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Choice, percent, Slider, Switch } from '../parts/fields.tsx';
import { Keys } from './keys.tsx';
import './settings.css';
import { msgIn, t } from '../../i18n/index.ts';
import { LanguagePicker } from '../../i18n/picker.tsx';

const open = signal(false);

export function openSettings(): void {
  open.value = true;
}

function setter<T>(target: Signal<T>): (value: T) => void {
  return (value) => {
    target.value = value;
  };
}

export function SettingsDialog() {
  if (!open.value) return null;
  return (
    <Dialog title={t('Settings')} onClose={() => setter(open)(false)}>
      <div class="fields">
        <LanguagePicker />

        <h3>{t('Sound')}</h3>
        <Volume label={t('Volume')} level={volumes.master} />
        {/* translators: Sound effects. */}
        <Volume label={t('Effects')} level={volumes.effects} />
        <Volume label={t('Music')} level={volumes.music} />
        <Switch label={t('Mute everything')} value={muted.value} onChange={setter(muted)} />

        {/* translators: The heading of the graphics settings. */}
        <h3>{t('Picture')}</h3>
        {/* translators: How much animation there is: System, Full or Reduced. */}
        <Pick
          label={t('Motion')}
          options={[t('System'), t(msgIn('motion', 'Full')), t('Reduced')]}
          values={MOTIONS}
          chosen={motion}
        />
        <Pick
          label={t('Quality')}
          options={[t('Auto'), t('High'), t(msgIn('quality', 'Medium')), t('Low')]}
          values={QUALITIES}
          chosen={quality}
        />
        <Switch label={t('Net graph (F3)')} value={netGraphShown.value} onChange={setter(netGraphShown)} />
        <div class="field">
          {t('Hints')}
          <button
            type="button"
            class="button small"
            disabled={hintsSeen.value.length === 0}
            onClick={() => setter(hintsSeen)([])}
          >
            {t('Show them again')}
          </button>
        </div>

        {/* translators: Of the keyboard. */}
        <h3>{t('Keys')}</h3>
        <Keys />
        <Switch
          label={t('Dim with one press, without holding')}
          value={dimToggles.value}
          onChange={setter(dimToggles)}
        />
      </div>
    </Dialog>
  );
}

function Volume({ label, level }: { label: string; level: Signal<number> }) {
  return (
    <Slider
      label={label}
      min={0}
      max={100}
      step={5}
      show={percent}
      value={Math.round(level.value * 100)}
      onChange={(value) => {
        level.value = value / 100;
        sound.cue('click');
      }}
    />
  );
}

function Pick<T>(props: { label: string; options: string[]; values: readonly T[]; chosen: Signal<T> }) {
  const { label, options, values, chosen } = props;
  return (
    <Choice
      label={label}
      options={options}
      value={values.indexOf(chosen.value)}
      onChange={(index) => setter(chosen)(values[index] as T)}
    />
  );
}
