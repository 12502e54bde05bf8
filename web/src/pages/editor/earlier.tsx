import { t } from '../../i18n/index.ts';
import { SIGNS } from '../../play/terrain.gen.ts';
import { Dialog } from '../parts/dialog.tsx';
import { MapThumbnail } from '../parts/map-thumbnail.tsx';
import { draft } from './desk.ts';
import { MAX_EARLIER } from './draft.ts';
import { type Drawing, HEDGE, newDrawing, sizeOf, textOf } from './drawing.ts';
import { themeOf } from './tiles.ts';

export function Preview({ drawing }: { drawing: Drawing }) {
  const signs = [...drawing.rows.join('')];
  const grid = {
    ...sizeOf(drawing),
    cells: Uint8Array.from(signs, (sign) => Number(sign === HEDGE)),
    terrain: Uint8Array.from(signs, (sign) => SIGNS.find((known) => known.sign === sign)?.terrain ?? 0),
  };
  return <MapThumbnail class="editor-preview" grid={grid} theme={themeOf(drawing.theme)} />;
}

/** Begins a new drawing, or goes back to one that was replaced. */
export function DrawingsDialog({ onClose }: { onClose: () => void }) {
  const open = (drawing: Drawing) => {
    draft.replace(drawing);
    onClose();
  };
  return (
    <Dialog title={t('Drawings')} onClose={onClose}>
      <div class="stack">
        <button type="button" class="button primary" onClick={() => open(newDrawing(draft.drawing.author))}>
          {t('New drawing')}
        </button>
        <p class="quiet">
          {t(
            'A drawing that another replaces is kept here, in this browser. The last {count, plural, one {# stays} other {# stay}}.',
            { count: MAX_EARLIER },
          )}
        </p>
        <div class="editor-earlier">
          {draft.earlier.map((drawing) => (
            <button key={textOf(drawing)} type="button" onClick={() => open(drawing)}>
              <Preview drawing={drawing} />
              {drawing.name ? (
                <bdi class="clipped" translate={false}>
                  {drawing.name}
                </bdi>
              ) : (
                t('Unnamed map')
              )}
            </button>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
