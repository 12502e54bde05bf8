declare global {
  /** Every audio context that the page has made. */
  var audioContexts: AudioContext[];
}

/** Runs in the page before its own scripts, and posts to `path` whatever goes wrong there. */
export function watchPage(path: string): void {
  const report = (problem: string) => {
    // Synchronous, so that the test has it before its next step, and a reload cannot lose it.
    const post = new XMLHttpRequest();
    post.open('POST', path, false);
    post.send(problem);
  };
  const describe = (thrown: unknown) => (thrown instanceof Error ? `${thrown}\n${thrown.stack}` : thrown);

  const noteError = ({ error, message, target }: ErrorEvent) => {
    if (!(target instanceof Element)) report(`error: ${describe(error ?? message)}`);
    // Firefox calls it an error to preload a module that it has already run. A real failure rejects the import too.
    else if (!target.matches('link[rel=modulepreload]')) report(`failed to load: ${target.outerHTML}`);
  };
  // The error of a file that fails to load does not bubble.
  addEventListener('error', noteError, { capture: true });
  addEventListener('unhandledrejection', ({ reason }) => report(`unhandled rejection: ${describe(reason)}`));
  addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI, sourceFile }) =>
    report(`policy violation: ${effectiveDirective} blocked ${blockedURI} in ${sourceFile}`),
  );
  console.error = (...values) => report(`console: ${values.map(describe).join(' ')}`);

  globalThis.audioContexts = [];
  globalThis.AudioContext = class extends AudioContext {
    constructor(options?: AudioContextOptions) {
      super(options);
      audioContexts.push(this);
    }
  };
}
