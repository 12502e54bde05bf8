// The round buttons in a corner of the HUD, and of a shared screen.

import { muted } from '../../audio/volumes.ts';
import { t } from '../../i18n/index.ts';
import { Icon, type IconName } from '../parts/icon.tsx';
import { keepFocus } from '../parts/text-box.tsx';
import { useRoom } from '../room/context.ts';

export function Tool({ label, icon, onClick }: { label: string; icon: IconName; onClick: () => void }) {
  return (
    <button
      type="button"
      class={`glass tool ${icon}-tool`}
      aria-label={label}
      title={label}
      onMouseDown={keepFocus}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

export function SoundTool() {
  const toggle = () => {
    muted.value = !muted.value;
  };
  return (
    <Tool
      label={muted.value ? t('Sound on') : t('Sound off')}
      icon={muted.value ? 'silent' : 'sound'}
      onClick={toggle}
    />
  );
}

export function MenuTool() {
  const { visit } = useRoom();
  const open = () => {
    visit.dialog.value = 'menu';
  };
  return <Tool label={t('Menu')} icon="menu" onClick={open} />;
}
