// The tools, the signs and the symmetry.

import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { type Message, msg, msgIn, t } from '../../i18n/index.ts';
import { SIGNS } from '../../play/terrain.gen.ts';
import { signOf, themeOf } from '../maps/signs.ts';
import { sizeOf } from './drawing.ts';
import { ZOOM_STEP } from './keys.ts';
import { draft, sign, symmetry, tool } from './state.ts';
import type { Symmetry, Tool } from './strokes.ts';
import { tilePicture } from './tiles.ts';
import { moveView } from './viewport.ts';

// Each has its name, and SVG path data for a 24 by 24 view box.
const TOOLS: [Tool, Message, string][] = [
  ['brush', msgIn('drawing tool', 'Brush'), 'M4 20l1-5L16 4l4 4L9 19zM14 6l4 4'],
  ['line', msgIn('drawing tool', 'Line'), 'M5 19L19 5'],
  ['box', msgIn('drawing tool', 'Box'), 'M5 5h14v14H5z'],
  ['block', msgIn('drawing tool', 'Filled box'), 'M5 5h14v14H5zM5 8h14M5 11h14M5 13h14M5 16h14'],
  ['fill', msgIn('drawing tool', 'Fill'), 'M9 3l8 8-7 7-7-7 6-6M4 11h13M20 16q-3 5 0 5t0-5'],
  [
    'pan',
    msgIn('drawing tool', 'Move the view'),
    'M12 3v18M3 12h18M10 5l2-2 2 2M10 19l2 2 2-2M5 10l-2 2 2 2M19 10l2 2-2 2',
  ],
];

const SYMMETRIES: [Symmetry, Message, string][] = [
  ['none', msg('No symmetry'), 'M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14M7 17L17 7'],
  ['across', msg('Mirror left and right'), 'M12 3v18M8 8l-4 4 4 4M16 8l4 4-4 4'],
  ['down', msg('Mirror top and bottom'), 'M3 12h18M8 8l4-4 4 4M8 16l4 4 4-4'],
  ['both', msg('Mirror both ways'), 'M12 3v18M3 12h18M6 6h.1M18 6h.1M6 18h.1M18 18h.1'],
  ['half', msg('Half turn'), 'M4 14a8 8 0 0 1 16 0M16 12l4 3 2-4M12 15h.1'],
  ['quarter', msg('Quarter turns, on a square map'), 'M4 20h8v-8H4zM9 5a10 10 0 0 1 10 11M16 14l3 3 3-3'],
];

function Glyph({ path }: { path: string }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

interface Pictured<T> {
  value: T;
  name: Message;
  picture: ComponentChildren;
}

/** One of several, each shown as a picture. */
function Picks<T>(props: { label: string; chosen: { value: T }; picks: Pictured<T>[] }) {
  const group = useId();
  const { chosen } = props;
  return (
    <div class="editor-picks" role="radiogroup" aria-label={props.label}>
      {props.picks.map(({ value, name, picture }) => (
        <label key={value} title={t(name)}>
          <input
            type="radio"
            class="covering"
            name={group}
            aria-label={t(name)}
            checked={chosen.value === value}
            onChange={() => {
              chosen.value = value;
            }}
          />
          <span>{picture}</span>
        </label>
      ))}
    </div>
  );
}

const pictured = <T,>([value, name, path]: [T, Message, string]) => ({
  value,
  name,
  picture: <Glyph path={path} />,
});

export function Toolbox() {
  const { width, height } = sizeOf(draft.drawing);
  const theme = themeOf(draft.drawing.theme);
  const inHand = signOf(sign.value);
  const turns = symmetry.value === 'quarter' && width !== height ? 'half' : symmetry.value;
  const nameOf = <T,>(list: [T, Message, string][], value: T) =>
    list.map(([its, name]) => its === value && t(name));
  return (
    <div class="panel editor-toolbox">
      <Picks
        label={t('What to draw')}
        chosen={sign}
        picks={SIGNS.map(({ sign, name }) => ({
          value: sign,
          name,
          picture: <img src={tilePicture(sign, theme)} alt="" />,
        }))}
      />
      {inHand && (
        <p class="editor-hint">
          <b>{t(inHand.name)}</b>
          <span class="quiet">{t(inHand.does)}</span>
        </p>
      )}
      <Picks label={t('Tool')} chosen={tool} picks={TOOLS.map(pictured)} />
      <p class="quiet">{nameOf(TOOLS, tool.value)}</p>
      <Picks label={t('Symmetry')} chosen={symmetry} picks={SYMMETRIES.map(pictured)} />
      <p class="quiet">{nameOf(SYMMETRIES, turns)}</p>
    </div>
  );
}

function GlyphButton(props: { label: string; path: string; off?: boolean; onClick: () => void }) {
  return (
    <button
      type="button"
      class="button square"
      aria-label={props.label}
      title={props.label}
      aria-disabled={props.off}
      onClick={props.onClick}
    >
      <Glyph path={props.path} />
    </button>
  );
}

export function BoardButtons() {
  return (
    <div class="row">
      <GlyphButton
        label={t('Undo')}
        path="M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3"
        off={!draft.canUndo.value}
        onClick={() => draft.undo()}
      />
      <GlyphButton
        label={t('Redo')}
        path="M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h3"
        off={!draft.canRedo.value}
        onClick={() => draft.redo()}
      />
      <GlyphButton label={t('Zoom out')} path="M5 12h14" onClick={() => moveView(1 / ZOOM_STEP)} />
      <GlyphButton label={t('Zoom in')} path="M5 12h14M12 5v14" onClick={() => moveView(ZOOM_STEP)} />
      <GlyphButton
        label={t('Show the whole map')}
        path="M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5"
        onClick={() => moveView(0)}
      />
    </div>
  );
}
