import { MAX_NAME_BYTES, MAX_NAME_LENGTH } from '../../../../shared/protocol/protocol.ts';
import { name, suggestName } from '../identity.ts';
import { Icon } from '../parts/icon.tsx';
import { TextBox } from '../parts/text-box.tsx';

export function NameBox({ onEnter }: { onEnter: () => void }) {
  return (
    <div class="name-box">
      <label for="name">Name</label>
      <TextBox
        id="name"
        enterKeyHint="go"
        text={name}
        characters={MAX_NAME_LENGTH}
        bytes={MAX_NAME_BYTES}
        onEnter={onEnter}
      />
      <button
        type="button"
        class="button square bare"
        aria-label="Suggest another"
        title="Suggest another"
        onClick={() => {
          name.value = suggestName();
        }}
      >
        <Icon name="dice" />
      </button>
    </div>
  );
}
