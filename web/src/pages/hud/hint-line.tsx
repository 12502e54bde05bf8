import type { ComponentChildren } from 'preact';
import { type Action, bindings, keyLabel } from '../../controls/bindings.ts';
import { inputDevice } from '../devices.ts';
import { useRoom } from '../room/context.ts';
import type { Hint } from './hints.ts';

/** The keys that the player has bound to some actions. */
export function KeysFor({ actions }: { actions: Action[] }) {
  return actions.map((action) => (
    <kbd key={action} translate={false}>
      {keyLabel(bindings.value[action])}
    </kbd>
  ));
}

function wording(hint: Hint): ComponentChildren {
  const by = (ways: Record<'keyboard' | 'touch' | 'gamepad', ComponentChildren>) => ways[inputDevice.value];
  const button = (action: Action, touch: string, pad: string) =>
    by({ keyboard: <KeysFor actions={[action]} />, touch: <b>{touch}</b>, gamepad: <kbd>{pad}</kbd> });
  switch (hint) {
    case 'move':
      return (
        <>
          {by({
            keyboard: <KeysFor actions={['up', 'left', 'down', 'right']} />,
            touch: 'Drag on the left',
            gamepad: 'Left stick',
          })}{' '}
          to move. Gather the sparks!
        </>
      );
    case 'throw':
      return by({
        keyboard: (
          <>
            Click or press <KeysFor actions={['throw']} /> to throw a spark, and knock theirs loose
          </>
        ),
        touch: 'Tap on the right to throw a spark, and knock theirs loose',
        gamepad: 'Pull the trigger to throw a spark, and knock theirs loose',
      });
    case 'bank':
      return 'Bank your sparks in the blue beacon’s ring, where nobody can steal them';
    case 'dash':
      return <>Under fire? {button('dash', 'Dash', 'A')} darts you out of trouble</>;
    case 'flare':
      return <>Too close? {button('flare', 'Flare', 'B')} blasts and burns all around you</>;
    case 'moth':
      return 'Moths bite inside their red ring. Stay just outside to scorch them';
    case 'charm':
      return 'A moth dropped a charm. Pick it up for a moment of power';
  }
}

export function HintLine() {
  const hint = useRoom().visit.hints.shown.value;
  return (
    <div class="hint-line" role="status">
      {hint && (
        <p key={hint} class="hint">
          {wording(hint)}
        </p>
      )}
    </div>
  );
}
