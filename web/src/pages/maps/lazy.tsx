// The gallery, the picker and the daily garden are fetched when they are first opened.

import { msg, t } from '../../i18n/index.ts';
import { Dialog } from '../parts/dialog.tsx';
import { lazyPage, lazyPart } from '../parts/lazy.tsx';

export const GalleryPage = lazyPage(msg('Maps'), async () => (await import('./gallery.tsx')).Gallery);
export const MapPage = lazyPage(msg('Map'), async () => (await import('./map-page.tsx')).OneMap);
export const DailyPage = lazyPage(
  msg('Daily garden'),
  async () => (await import('../daily/daily.tsx')).DailyGarden,
);

/** Values for the room options of those names. One of them is empty. */
export interface Place {
  map: string;
  layout: string;
}

export interface PickerProps {
  chosen?: Place;
  /** How many will play, so that maps which do not suit them are marked. */
  players?: number;
  /** Leaves out the saved maps. */
  builtInOnly?: boolean;
  onPick: (pick: Place & { title: string }) => void;
}

const Picker = lazyPart<PickerProps>(async () => (await import('./picker.tsx')).Picker);

/** A dialog that offers maps by their thumbnails. Its owner closes it. */
export function MapPicker({ onClose, ...props }: PickerProps & { onClose: () => void }) {
  return (
    <Dialog title={t('Choose a map')} wide onClose={onClose}>
      <Picker {...props} />
    </Dialog>
  );
}
