// playground/src/live.js: compiles the work whenever it changes. One compilation runs at a time, and a result that a
// later change has outdated is dropped, so what is shown always belongs to the text in the editors.
import {reasonOf} from "./dom.js";
import {ClefWorker, Stopped} from "./worker/client.js";

/** @import {Work} from "./state/work.js" */
/** @import {Jobs} from "./worker/jobs.js" */

/**
 * @typedef {object} Listener
 * @property {(compiled: ReturnType<Jobs["compile"]>) => void} onCompiled
 * @property {(reflection: ReturnType<Jobs["reflect"]>) => void} onReflected
 * @property {() => void} onSlow
 * @property {(reason: string) => void} onFailed
 */

/** After so many milliseconds, a compilation is shown as slow, and a change stops it instead of waiting for it. */
const PATIENCE = 1000;

export class LiveCompiler {
  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    this.worker = new ClefWorker();
    /** @type {Work | undefined} */
    this.next = undefined;
    this.isBusy = false;
    this.isSlow = false;
  }

  /** @param {Work} work */
  async compile(work) {
    this.next = work;
    if (this.isSlow) this.worker.stop();
    if (this.isBusy) return;
    this.isBusy = true;
    while (this.next) await this.compileNext(this.next);
    this.isBusy = false;
  }

  /** @param {Work} work */
  async compileNext(work) {
    this.next = undefined;
    const timer = setTimeout(() => {
      this.isSlow = true;
      if (this.next) this.worker.stop();
      else this.listener.onSlow();
    }, PATIENCE);
    try {
      const compiled = await this.worker.call("compile", work);
      if (this.next) return;
      this.listener.onCompiled(compiled);
      clearTimeout(timer);
      if (compiled.report.errors > 0) return;
      // The form can wait for a pause in the typing.
      await new Promise(resolve => setTimeout(resolve));
      const reflection = this.next ? undefined : await this.worker.call("reflect", work);
      if (!this.next) this.listener.onReflected(reflection);
    } catch (problem) {
      if (!this.next) this.listener.onFailed(problem instanceof Stopped ? "Stopped." : `Failed: ${reasonOf(problem)}.`);
    } finally {
      clearTimeout(timer);
      this.isSlow = false;
    }
  }
}
