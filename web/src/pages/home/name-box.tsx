import { useEffect } from 'preact/hooks';
import { MAX_NAME_BYTES, MAX_NAME_LENGTH } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { followLanguage, name, offerName } from '../identity.ts';
import { Icon } from '../parts/icon.tsx';
import { TextBox } from '../parts/text-box.tsx';
import './name-box.css';

export function NameBox({ onEnter }: { onEnter: () => void }) {
  useEffect(followLanguage, []);
  return (
    <div class="name-box">
      <label for="name">
        {/* translators: The player’s name. It stands inside the box, so keep it short. */}
        {t('Name')}
      </label>
      <TextBox
        id="name"
        enterKeyHint="go"
        text={name}
        characters={MAX_NAME_LENGTH}
        bytes={MAX_NAME_BYTES}
        onEnter={onEnter}
      />
      {/* translators: On a button that draws another name for the player. */}
      <button
        type="button"
        class="button square bare"
        aria-label={t('Suggest another')}
        title={t('Suggest another')}
        onClick={offerName}
      >
        <Icon name="dice" />
      </button>
    </div>
  );
}
