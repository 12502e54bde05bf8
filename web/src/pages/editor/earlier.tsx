import { t } from '../../i18n/index.ts';
import { gridOf, themeOf } from '../maps/signs.ts';
import { Dialog } from '../parts/dialog.tsx';
import { MapThumbnail } from '../parts/map-thumbnail.tsx';
import { MAX_EARLIER } from './draft.ts';
import { type Drawing, newDrawing, textOf } from './drawing.ts';
import { draft } from './state.ts';

export function Preview({ drawing }: { drawing: Drawing }) {
  return <MapThumbnail class="editor-preview" grid={gridOf(drawing.rows)} theme={themeOf(drawing.theme)} />;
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
