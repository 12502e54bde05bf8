import { copyLabel, useAnnouncedCopy } from '../parts/copy.ts';
import { Icon } from '../parts/icon.tsx';

/** A line to paste elsewhere, and the button that copies it. */
export function ShareLine({ text, label }: { text: string; label: string }) {
  const { source, copied, copy } = useAnnouncedCopy();
  return (
    <div class="share-line">
      <p ref={source} class="quiet" dir="auto" translate={false}>
        {text}
      </p>
      <button type="button" class="button small" onClick={copy}>
        <Icon name="link" />
        {copyLabel(copied.value, label)}
      </button>
    </div>
  );
}
