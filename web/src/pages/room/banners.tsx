// What must be seen at once, over any screen: a lost link, a refused command, a warning, an announcement.

import { openDialogs } from '../parts/dialog.tsx';
import { Alerts, useAlertTimeout } from './alerts.tsx';
import { useRoom } from './context.ts';
import { visit as currentVisit } from './entry.ts';

/** The banners of a room's screen. While a dialog is open, it shows them instead. */
export function Banners() {
  const { visit } = useRoom();
  useAlertTimeout(visit.alert);
  if (openDialogs.value.length > 0) return null;
  return (
    <div class="banners" role="alert">
      <Alerts visit={visit} />
    </div>
  );
}

export function DialogBanners() {
  const visit = currentVisit.value;
  if (!visit?.admitted.value) return null;
  return (
    <div class="dialog-banners" role="alert">
      <Alerts visit={visit} />
    </div>
  );
}
