import { t } from '../../i18n/index.ts';
import { INVITE_KEY } from '../served.ts';

/** Says what else an invite does on a private server. */
export function InviteWarning() {
  if (!INVITE_KEY) return null;
  return <p class="quiet invite-warning">{t('This link also lets people into this private server.')}</p>;
}
