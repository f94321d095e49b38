// playground/src/live.js: compiles the work whenever it changes. One compilation runs at a time, and a result that a
// later change has outdated is dropped, so what is shown always belongs to the text in the editors.
import {reasonOf} from "./dom.js";
import {ClefWorker, Stopped} from "./worker/client.js";

/** @import {Work} from "./state/work.js" */
/** @import {Jobs} from "./worker/jobs.js" */

/**
 * @typedef {object} Listener
 * @property {(sketch: ReturnType<Jobs["sketch"]>) => void} onSketched
 * @property {(compiled: ReturnType<Jobs["compile"]>) => void} onCompiled
 * @property {(reflection: ReturnType<Jobs["reflect"]>) => void} onReflected
 * @property {() => void} onSlow
 * @property {(reason: string) => void} onFailed
 */

/** After so many milliseconds, a compilation is shown as slow, and a change stops it instead of waiting for it. */
const PATIENCE = 1000;

/** A source of more characters gets its messages and IR first, and the rest after a pause of so many milliseconds. */
const LONG_SOURCE = 1500;
const PAUSE = 250;

export class LiveCompiler {
  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    this.worker = new ClefWorker();
    /** @type {Work | undefined} */
    this.next = undefined;
    this.isBusy = false;
    this.isSlow = false;
    this.endPause = () => {};
  }

  /** @param {Work} work */
  async compile(work) {
    this.next = work;
    this.endPause();
    if (this.isSlow) this.worker.stop();
    if (this.isBusy) return;
    this.isBusy = true;
    while (this.next) await this.compileNext(this.next);
    this.isBusy = false;
  }

  /** Waits so many milliseconds, or until the next change. @param {number} time */
  pause(time) {
    return new Promise(resolve => {
      this.endPause = () => resolve(undefined);
      setTimeout(resolve, time);
    });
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
      if (work.source.length > LONG_SOURCE) {
        const sketch = await this.worker.call("sketch", work);
        if (this.next) return;
        this.listener.onSketched(sketch);
        await this.pause(PAUSE);
        if (this.next) return;
      }
      const compiled = await this.worker.call("compile", work);
      if (this.next) return;
      this.listener.onCompiled(compiled);
      clearTimeout(timer);
      if (compiled.report.errors > 0) return;
      const reflection = await this.worker.call("reflect", work);
      if (!this.next) this.listener.onReflected(reflection);
    } catch (problem) {
      if (!this.next) this.listener.onFailed(problem instanceof Stopped ? "Stopped." : `Failed: ${reasonOf(problem)}.`);
    } finally {
      clearTimeout(timer);
      this.isSlow = false;
    }
  }
}
