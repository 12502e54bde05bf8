import { STEPS_PER_SECOND } from '../../../../shared/motion/motion.ts';
import { t } from '../../i18n/index.ts';
import type { Missing } from '../../play/playback.ts';

const seconds = (steps: number) => Math.ceil(steps / STEPS_PER_SECOND);

/** Says how much of its round a replay lacks. It is empty for a whole one. */
export function missingText({ missingStart, missingMiddle, missingEnd }: Missing): string {
  return [
    missingStart > 0 && t('The recording lacks the first {seconds} s.', { seconds: seconds(missingStart) }),
    missingMiddle > 0 &&
      t('The recording lacks {seconds} s in the middle.', { seconds: seconds(missingMiddle) }),
    missingEnd > 0 &&
      t('The recording lacks up to {seconds} s at the end.', { seconds: seconds(missingEnd) }),
  ]
    .filter(Boolean)
    .join(' ');
}
