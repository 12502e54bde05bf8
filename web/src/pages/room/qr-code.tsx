import { signal } from '@preact/signals';
import { useEffect, useMemo } from 'preact/hooks';
import { t } from '../../i18n/index.ts';

/** It is fetched when a code is first shown, as Play shows none. The link beside a code does without it. */
const encoder = signal<typeof import('uqr') | null>(null);

export function QrCode({ text }: { text: string }) {
  useEffect(() => {
    import('uqr').then((loaded) => {
      encoder.value = loaded;
    }, console.warn);
  }, []);
  const { size, outline } = useMemo(() => {
    const { size, data } = encoder.value?.encode(text, { border: 3 }) ?? { size: 1, data: [] };
    const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')));
    return { size, outline: squares.join('') };
  }, [text, encoder.value]);
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t('QR code of the invite link')}>
      <path d={outline} shape-rendering="crispEdges" />
    </svg>
  );
}
