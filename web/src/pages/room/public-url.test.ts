import { expect, onTestFinished, test, vi } from 'vitest';

test('invites follow the server’s machine onto another network', async () => {
  const page = new EventTarget();
  const [here, before, after] = ['http://localhost/', 'http://192.0.2.1/', 'http://192.0.2.2/'];
  vi.stubGlobal('location', new URL(here));
  vi.stubGlobal('document', { baseURI: here, querySelector: () => ({ content: before }) });
  vi.stubGlobal('addEventListener', page.addEventListener.bind(page));
  vi.stubGlobal('removeEventListener', page.removeEventListener.bind(page));
  const fetched = vi.fn(async (_url: string) => Response.json({ url: after }));
  vi.stubGlobal('fetch', fetched);
  const { publicLink, publicUrl } = await import('../served.ts');
  const { followPublicUrl } = await import('./public-url.ts');
  onTestFinished(followPublicUrl());
  expect(publicLink('r/ABCDEF')).toBe(`${before}r/ABCDEF`);

  page.dispatchEvent(new Event('online'));
  expect(fetched.mock.calls.map(([url]) => url)).toEqual([`${here}api/address`]);
  await new Promise((changed) => publicUrl.subscribe((url) => url === before || changed(url)));
  expect(publicLink('r/ABCDEF')).toBe(`${after}r/ABCDEF`);
});
