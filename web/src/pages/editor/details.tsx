// The map's name, author, theme and size.

import { useSignal } from '@preact/signals';
import { useId } from 'preact/hooks';
import { msgIn, t } from '../../i18n/index.ts';
import { MAX_MAP_NAME, MAX_MAP_SIDE, MIN_MAP_SIDE, THEMES } from '../../play/terrain.gen.ts';
import { themeOf } from '../maps/signs.ts';
import { Dialog } from '../parts/dialog.tsx';
import { Choice, Slider } from '../parts/fields.tsx';
import { resized, sizeOf } from './drawing.ts';
import { Preview } from './earlier.tsx';
import { draft } from './state.ts';

/** In the order of THEMES. */
const THEME_NAMES = [
  msgIn('theme', 'Garden'),
  msgIn('theme', 'Winter'),
  msgIn('theme', 'Autumn'),
  msgIn('theme', 'Rooftops'),
];

function Line({ label, field }: { label: string; field: 'name' | 'author' }) {
  const id = useId();
  const value = draft.drawing[field];
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        class="input"
        type="text"
        dir={value ? 'auto' : undefined}
        autocomplete="off"
        maxLength={MAX_MAP_NAME}
        value={value}
        onInput={(event) => draft.change({ ...draft.drawing, [field]: event.currentTarget.value }, field)}
      />
    </div>
  );
}

export function Details() {
  return (
    <div class="fields">
      <Line label={t('Map name')} field="name" />
      <Line label={t('Author')} field="author" />
      <Choice
        label={t('Theme')}
        options={THEME_NAMES.map((name) => t(name))}
        value={themeOf(draft.drawing.theme)}
        onChange={(index) => draft.change({ ...draft.drawing, theme: THEMES[index] ?? THEMES[0] })}
      />
    </div>
  );
}

export function ResizeDialog({ onClose }: { onClose: () => void }) {
  const size = useSignal(sizeOf(draft.drawing));
  const next = resized(draft.drawing, size.value);
  const slider = (label: string, side: 'width' | 'height') => (
    <Slider
      label={label}
      min={MIN_MAP_SIDE}
      max={MAX_MAP_SIDE}
      value={size.value[side]}
      onChange={(cells) => {
        size.value = { ...size.value, [side]: cells };
      }}
    />
  );
  const apply = () => {
    draft.change(next);
    onClose();
  };
  return (
    <Dialog title={t('Resize')} onClose={onClose}>
      <div class="stack">
        <Preview drawing={next} />
        {slider(t('Width'), 'width')}
        {slider(t('Height'), 'height')}
        <button type="button" class="button primary" onClick={apply}>
          {t('Use this size')}
        </button>
      </div>
    </Dialog>
  );
}
