// The form of a private server: see server/internal/httpd/password_document.go. It stands at the address that was
// asked for, so the way on is to load that again. It imports nothing, so that the game's first download stays one chunk.

/** The texts that the server has translated, by their names in the form's data attributes. */
type Outcome = 'wait' | 'wrong' | 'old' | 'tooMany' | 'noCookie' | 'failed';

const TIMEOUT_MS = 10_000;

const form = document.getElementById('gate') as HTMLFormElement;
const password = document.getElementById('password') as HTMLInputElement;
const reveal = document.getElementById('reveal') as HTMLInputElement;
const outcome = document.getElementById('outcome') as HTMLElement;
let asking = false;

function show(what: Outcome): void {
  outcome.className = what === 'wait' ? 'quiet' : 'error';
  outcome.textContent = form.dataset[what] ?? '';
  password.setAttribute('aria-invalid', String(what === 'wrong'));
}

/** Returns what stands in the way, if anything does. */
async function ask(given: { password: string } | { invite: string }): Promise<Outcome | null> {
  const { api } = form.dataset;
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const { ok, status } = await fetch(`${api}access`, { method: 'POST', body: JSON.stringify(given), signal });
  if (ok) return (await fetch(`${api}invite`, { signal })).status === 401 ? 'noCookie' : null;
  if (status !== 401 && status !== 429) return 'failed';
  if ('invite' in given) return 'old';
  return status === 401 ? 'wrong' : 'tooMany';
}

async function enter(given: Parameters<typeof ask>[0]): Promise<void> {
  if (asking) return;
  asking = true;
  show('wait');
  const problem = await ask(given).catch((): Outcome => 'failed');
  asking = false;
  // An invite that has not had its chance stays in the address, for a reload.
  if (problem === null || problem === 'old')
    history.replaceState(null, '', location.href.replace(/[#&]invite=[^#]*$/, ''));
  if (problem === null) return location.reload();
  show(problem);
  password.focus();
  password.select();
}

function followInvite(): void {
  const invite = /[#&]invite=([A-Z2-7]*)/.exec(location.hash)?.[1];
  if (invite !== undefined) enter({ invite });
}

form.addEventListener('submit', (event) => {
  event.preventDefault();
  enter({ password: password.value });
});
reveal.addEventListener('change', () => {
  password.type = reveal.checked ? 'text' : 'password';
});
// An invite that is opened in a tab which shows its address already loads no page.
addEventListener('hashchange', followInvite);
followInvite();
