import type { History } from '../../pages/api.gen.ts';
import { duration } from '../format.ts';

/** The age of the newest scheduled backup. A failure is one of the verdict's warnings. */
export function Backups({ status }: { status: History['backups'] }) {
  if (!status.everySeconds) return null;
  return (
    <p class="quiet">
      {status.exists ? `The newest backup is ${duration(status.ageSeconds)} old.` : 'There is no backup yet.'}{' '}
      One is due every {duration(status.everySeconds)}.
    </p>
  );
}
