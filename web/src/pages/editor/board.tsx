import { effect } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../../i18n/index.ts';
import { cursorText, onBoardKey } from './keys.ts';
import { paintBoard } from './paint-board.ts';
import { followPointers } from './pointers.ts';
import { stroke, tool } from './state.ts';
import { boardSize } from './viewport.ts';

/** The canvas that is drawn on. */
export function Board() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const brush = canvas.current?.getContext('2d');
    if (!brush) return;
    const measure = () => {
      boardSize.value = { width: brush.canvas.clientWidth || 1, height: brush.canvas.clientHeight || 1 };
    };
    const [ended, sizes] = [new AbortController(), new ResizeObserver(measure)];
    measure();
    sizes.observe(brush.canvas);
    followPointers(brush.canvas, ended.signal);
    const stopPainting = effect(() => paintBoard(brush));
    return () => {
      ended.abort();
      sizes.disconnect();
      stopPainting();
    };
  }, []);
  return (
    <div class={tool.value === 'pan' ? 'editor-board panning' : 'editor-board'}>
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: this role has a screen reader pass the keys on */}
      <canvas
        ref={canvas}
        role="application"
        tabIndex={0}
        aria-label={t('Drawing. The arrow keys move the cursor, and Space draws.')}
        onKeyDown={onBoardKey}
        onBlur={() => {
          stroke.value = null;
        }}
      />
    </div>
  );
}

export function CursorLine() {
  return <p class="quiet editor-cursor">{cursorText()}</p>;
}
