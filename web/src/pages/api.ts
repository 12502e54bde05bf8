// The server's HTTP API. Each call rejects with a ShownError, whose cause is the status.

import { msg } from '../i18n/index.ts';
import { reloadIfShutOut } from '../net/private-server.ts';
import { ShownError } from './problem.ts';
import { urlOf } from './router.ts';

const TIMEOUT_MS = 10_000;

/** For the routes that take and give JSON. */
export async function api<T>(
  path: string,
  method = 'GET',
  body?: unknown,
  headers: Record<string, string> = {},
  onReply?: (headers: Headers) => void,
): Promise<T> {
  const response = await ask(path, {
    method,
    signal: AbortSignal.timeout(TIMEOUT_MS),
    headers,
    ...(body !== undefined && {
      body: JSON.stringify(body),
      headers: { ...headers, 'Content-Type': 'application/json' },
    }),
  });
  onReply?.(response.headers);
  return jsonOf(response);
}

/** For the routes that take a map's text, and give JSON. */
export async function postText<T>(
  path: string,
  body: string | Blob,
  signal = AbortSignal.timeout(TIMEOUT_MS),
): Promise<T> {
  return jsonOf(await ask(path, { method: 'POST', body, signal, headers: { 'Content-Type': 'text/plain' } }));
}

async function jsonOf<T>(response: Response): Promise<T> {
  if (response.status === 204) return undefined as T;
  return response.json().catch(() => {
    throw failure(response);
  });
}

/** For bytes, which may take any time. */
export async function download(path: string, signal: AbortSignal): Promise<ArrayBuffer> {
  return (await ask(path, { signal })).arrayBuffer();
}

async function ask(path: string, request: RequestInit): Promise<Response> {
  const response = await fetch(urlOf(`api/${path}`), request).catch(() => {
    throw new ShownError(msg('The server does not answer. Check your connection, and try again.'));
  });
  if (response.ok) return response;
  reloadIfShutOut(response);
  // A proxy's error page is not JSON.
  const reply = await response.json().catch(() => undefined);
  throw failure(response, reply?.error ? reply : undefined);
}

function failure({ status }: Response, why?: ShownError['why']): Error {
  const senseless = msg("The server's answer made no sense (status {status}). Try again.", { status });
  return new ShownError(why ?? senseless, { cause: status });
}
