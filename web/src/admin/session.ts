// Signing in and out, and the calls that need it. The token itself is sent once and never kept.

import { signal } from '@preact/signals';
import type { SessionState } from '../pages/api.gen.ts';
import { api } from '../pages/api.ts';

type Session = { is: 'unknown' } | { is: 'out'; why: string } | { is: 'in'; csrf: string };

export const session = signal<Session>({ is: 'unknown' });

/** Counts the changes made from this tab, so that what is on screen is fetched again at once. */
export const changes = signal(0);

const PATH = 'admin-session';
const UNAUTHORIZED = 401;
const FORBIDDEN = 403;

async function open(method: string, body?: unknown): Promise<void> {
  const { csrf } = await api<SessionState>(PATH, method, body);
  session.value = csrf ? { is: 'in', csrf } : { is: 'out', why: '' };
}

export function findSession(): void {
  open('GET').catch((error: Error) => {
    session.value = { is: 'out', why: error.message };
  });
}

export async function signIn(token: string): Promise<void> {
  await open('POST', { token });
  await open('GET');
  if (session.peek().is !== 'in')
    throw new Error('The token is right, but this browser did not keep the cookie.');
}

export async function signOut(): Promise<void> {
  await call(PATH, 'DELETE');
  session.value = { is: 'out', why: '' };
}

async function call<T>(path: string, method: string, body?: unknown): Promise<T> {
  const current = session.peek();
  try {
    return await api<T>(path, method, body, { 'X-CSRF-Token': current.is === 'in' ? current.csrf : '' });
  } catch (error) {
    const status = (error as Error).cause;
    if (status === UNAUTHORIZED && session.peek() === current) {
      session.value = { is: 'out', why: 'Your session has ended, or the server was restarted.' };
    }
    // Signing in again in another tab leaves this one with an old CSRF token. The next try has the new one.
    if (status === FORBIDDEN) findSession();
    throw error;
  }
}

/** `path` is what follows /api/admin/. */
export function read<T>(path: string): Promise<T> {
  return call(`admin/${path}`, 'GET');
}

export async function change<T = void>(method: string, path: string, body?: unknown): Promise<T> {
  const reply = await call<T>(`admin/${path}`, method, body);
  changes.value++;
  return reply;
}
