import { t } from '../../i18n/index.ts';
import { Dialog } from '../parts/dialog.tsx';

export function HelpDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title={t('How to draw')} onClose={onClose}>
      <div class="stack">
        <p>
          {t('A map needs one place for a beacon. Starts and nests that you leave out are placed for you.')}
        </p>
        <p>
          {t(
            'With a mouse: drag to draw, and drag with the right button to erase. The wheel zooms, and the middle button moves the view.',
          )}
        </p>
        <p>{t('By touch: one finger draws. Two fingers zoom and move the view.')}</p>
        <p>
          {t(
            'By keyboard: the arrows move the cursor, and draw with Shift held. Space draws, or marks each end of a line or a box. Type a sign, such as # or B, to put it down. Delete erases, + and - zoom, and Ctrl+Z undoes.',
          )}
        </p>
        <p>{t('With symmetry, a gate gets its twin, and one team’s start gives the other teams theirs.')}</p>
      </div>
    </Dialog>
  );
}
