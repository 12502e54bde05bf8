import { t } from '../../i18n/index.ts';
import { Icon } from '../parts/icon.tsx';
import { urlOf } from '../router.ts';
import { useRoom } from './context.ts';

/** While the room has a shared screen, a link to the controller's page, which resumes this tab's seat. */
export function AsControllerLink() {
  const { roster, you, code } = useRoom();
  if (!you.seated || !roster.members.some(({ screen }) => screen)) return null;
  return (
    <a class="button as-controller" href={urlOf(`r/${code}/controller`)}>
      <Icon name="phone" />
      {/* translators: On a button. This device then shows only sticks and buttons, and the game is on a shared screen. */}
      {t('Use as a controller')}
    </a>
  );
}
