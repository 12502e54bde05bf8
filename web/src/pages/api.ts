import { urlOf } from './router.ts';

const PATIENCE_MS = 10_000;

/** Calls the server's JSON API. It rejects with an Error whose message is fit to show, and whose cause is the status. */
export async function api<T>(
  path: string,
  method = 'GET',
  body?: unknown,
  headers: Record<string, string> = {},
): Promise<T> {
  const response = await fetch(urlOf(`api/${path}`), {
    method,
    signal: AbortSignal.timeout(PATIENCE_MS),
    headers,
    ...(body !== undefined && {
      body: JSON.stringify(body),
      headers: { ...headers, 'Content-Type': 'application/json' },
    }),
  }).catch(() => {
    throw new Error('The server does not answer. Check your connection, and try again.');
  });
  // A proxy's error page is no JSON.
  const reply = await response.json().catch(() => undefined);
  if (response.ok && (reply !== undefined || response.status === 204)) return reply;
  throw new Error(
    reply?.error ?? `The server's answer made no sense (status ${response.status}). Try again.`,
    { cause: response.status },
  );
}
