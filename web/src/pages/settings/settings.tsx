// The player's own settings. They are kept by the modules that use them; this only binds to their signals.

import { type Signal, signal } from '@preact/signals';
import { muted, volumes } from '../../audio/volumes.ts';
import { MOTIONS, motion, QUALITIES, quality } from '../../render/preferences.ts';
import { sound } from '../devices.ts';
import { hintsSeen } from '../hud/hints.ts';
import { netGraphShown } from '../hud/net-graph.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Choice, percent, Slider, Switch } from '../parts/fields.tsx';
import { Keys } from './keys.tsx';
import './settings.css';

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
    <Dialog title="Settings" onClose={() => setter(open)(false)}>
      <div class="fields">
        <h3>Sound</h3>
        <Volume label="Volume" level={volumes.master} />
        <Volume label="Effects" level={volumes.effects} />
        <Volume label="Music" level={volumes.music} />
        <Switch label="Mute everything" value={muted.value} onChange={setter(muted)} />

        <h3>Picture</h3>
        <Pick label="Motion" options={['System', 'Full', 'Reduced']} values={MOTIONS} chosen={motion} />
        <Pick
          label="Quality"
          options={['Auto', 'High', 'Medium', 'Low']}
          values={QUALITIES}
          chosen={quality}
        />
        <Switch label="Net graph (F3)" value={netGraphShown.value} onChange={setter(netGraphShown)} />
        <div class="field">
          Hints
          <button
            type="button"
            class="button small"
            disabled={hintsSeen.value.length === 0}
            onClick={() => setter(hintsSeen)([])}
          >
            Show them again
          </button>
        </div>

        <h3>Keys</h3>
        <Keys />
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
