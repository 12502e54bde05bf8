import { useSignal } from '@preact/signals';
import { MAX_LINK_BYTES } from '../../../../shared/protocol/protocol.ts';
import { msg, t } from '../../i18n/index.ts';
import { TextBox } from '../parts/text-box.tsx';
import { cleanCode } from '../room/code.ts';
import { keepHostKey } from '../room/host-key.ts';

/** A box for a room's code or its whole link. `onJoin` gets the code in it, which may be empty. */
export function CodeBox({ first = '', onJoin }: { first?: string; onJoin: (code: string) => void }) {
  const text = useSignal(first);
  const join = () => {
    keepHostKey(text.value);
    onJoin(cleanCode(text.value));
  };
  return (
    <div class="home-code">
      <TextBox
        aria-label={t('Room code')}
        placeholder={t('Room code')}
        autoCapitalize="characters"
        enterKeyHint="go"
        text={text}
        bytes={MAX_LINK_BYTES}
        onEnter={join}
      />
      <button type="button" class="button" onClick={join}>
        {/* translators: A verb, on a small button: enter a room. */}
        {t('Join')}
      </button>
    </div>
  );
}

export const NO_CODE = msg('Type the room’s code, or paste its link.');
