// What a page that is already in does about a private server. document/password-form.ts is the way in.

/** The password has changed, or the cookie has gone. The server answers a reload with its form, which leads back here. */
export function reloadIfShutOut(response: Response): void {
  if (response.headers.get('WWW-Authenticate') === 'Glimwick-Password') location.reload();
}

/** A page cannot read why a socket was refused, so this asks over HTTP. */
export function checkAccess(): void {
  fetch('api/invite').then(reloadIfShutOut, () => {});
}

/** Takes an invite's key out of the address bar, which is what people copy and project. Call it before the fragment is read. */
export function dropInviteKey(): void {
  const drop = () => {
    const [found, invite] = /[#&]invite=([A-Z2-7]*).*/.exec(location.hash) ?? [];
    if (found) history.replaceState(null, '', location.href.slice(0, -found.length));
    return invite;
  };
  drop();
  // A link that is opened in a tab which has its page already loads nothing, and that tab may be from before a new password.
  addEventListener('hashchange', () => {
    const invite = drop();
    if (invite) fetch('api/access', { method: 'POST', body: JSON.stringify({ invite }) }).catch(() => {});
  });
}
