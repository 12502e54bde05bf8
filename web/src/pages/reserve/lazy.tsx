// Reserving a room, and what guests are told of one, are fetched when they are first shown.

import { useSignal } from '@preact/signals';
import { t } from '../../i18n/index.ts';
import { Dialog } from '../parts/dialog.tsx';
import { Icon } from '../parts/icon.tsx';
import { lazyPart } from '../parts/lazy.tsx';

const Form = lazyPart(async () => (await import('./reserve.tsx')).Reserve);

export const Invitation = lazyPart<{ code: string; titled?: boolean }>(
  async () => (await import('./invitation.tsx')).Invitation,
);

export function ReserveButton() {
  const open = useSignal(false);
  const show = (shown: boolean) => () => {
    open.value = shown;
  };
  return (
    <>
      <button type="button" class="button small bare" onClick={show(true)}>
        <Icon name="clock" />
        {t('Reserve a room for later')}
      </button>
      {open.value && (
        <Dialog title={t('Reserve a room')} onClose={show(false)}>
          <Form />
        </Dialog>
      )}
    </>
  );
}
