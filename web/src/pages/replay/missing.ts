import { STEPS_PER_SECOND } from '../../../../shared/motion/motion.ts';
import type { Missing } from '../../play/playback.ts';

const seconds = (steps: number) => Math.ceil(steps / STEPS_PER_SECOND);

/** Says how much of its round a replay lacks. It is empty for a whole one. */
export function missingText({ missingStart, missingMiddle, missingEnd }: Missing): string {
  return [
    missingStart > 0 && `The recording lacks the first ${seconds(missingStart)} s.`,
    missingMiddle > 0 && `The recording lacks ${seconds(missingMiddle)} s in the middle.`,
    missingEnd > 0 && `The recording lacks up to ${seconds(missingEnd)} s at the end.`,
  ]
    .filter(Boolean)
    .join(' ');
}
