import { MAX_CUP_ROUNDS, MIN_CUP_ROUNDS } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { Slider } from '../parts/fields.tsx';
import { UNIT_TEXTS } from '../room/round-rules.ts';

/** The slider's first stop stands for no cup, as there is none of one round. */
const OFF = MIN_CUP_ROUNDS - 1;

const roundsAt = (stop: number) => (stop === OFF ? 0 : stop);

/** The option cupRounds. */
export function CupLength({ value, onChange }: { value: number; onChange: (rounds: number) => void }) {
  return (
    <Slider
      // translators: Before the number of rounds in a cup, which is a series of rounds with one champion.
      label={t('Cup rounds')}
      min={OFF}
      max={MAX_CUP_ROUNDS}
      show={(stop) => UNIT_TEXTS.countOrOff(roundsAt(stop))}
      value={value || OFF}
      onChange={(stop) => onChange(roundsAt(stop))}
    />
  );
}
