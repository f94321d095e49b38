// playground/src/run/pane.js: runs the work in a worker of its own, and shows what it printed, found and left.
import {make, reasonOf} from "../dom.js";
import {reportViews, summaryOf} from "../findings.js";
import {extensionOf} from "../state/work.js";
import {ClefWorker, Stopped} from "../worker/client.js";
import {bufferCard} from "./buffer.js";
import {RunForm} from "./form.js";

/** @import {FindingActions} from "../findings.js" */
/** @import {Session} from "../state/session.js" */
/** @import {Work} from "../state/work.js" */
/** @import {Jobs} from "../worker/jobs.js" */
/** @import {Report} from "../worker/messages.js" */

export class RunPane {
  /**
   * @param {Session} session
   * @param {HTMLButtonElement} runButton which is also the button that stops
   * @param {FindingActions & {onFindings: (report: Report, work: Work) => void}} actions
   */
  constructor(session, runButton, actions) {
    this.session = session;
    this.runButton = runButton;
    this.actions = actions;
    this.form = new RunForm(session);
    this.status = make("p", {id: "run-status", role: "status"});
    this.findings = make("div", {id: "run-findings"});
    this.printed = make("pre", {id: "printed", tabindex: "0", "aria-label": "Output"});
    this.buffers = make("div", {id: "buffers"});
    const results = make("div", {id: "results"}, this.status, this.findings, this.printed, this.buffers);
    this.view = make("div", {id: "run"}, make("div", {class: "run-columns"}, this.form.view, results));
    this.worker = new ClefWorker(text => this.printed.append(text));
    /** @type {Map<string, import("./buffer.js").ViewName>} */
    this.chosenViews = new Map();
    /** @type {Work | undefined} */
    this.running = undefined;
  }

  /** For other work, or another language. */
  reset() {
    this.setRunning(undefined);
    this.worker.stop();
    this.chosenViews.clear();
    this.form.reflection = undefined;
    this.form.draw();
    const canRun = extensionOf(this.session.work) !== "cpp";
    this.runButton.disabled = !canRun;
    this.clear(canRun ? "Press Run, or Ctrl+Enter." : "C++ is compiled here, but only kernels and C programs run.");
  }

  /** @param {string} status */
  clear(status) {
    this.say(status);
    for (const part of [this.findings, this.printed, this.buffers]) part.replaceChildren();
  }

  /** @param {string} text @param {string} style */
  say(text, style = "hint") {
    this.status.textContent = text;
    this.status.className = style;
  }

  /** @param {Work | undefined} work */
  setRunning(work) {
    this.running = work;
    this.runButton.textContent = work ? "Stop" : "Run";
    this.runButton.classList.toggle("stops", work !== undefined);
  }

  /** On a phone, the results are far below the button. */
  reveal() {
    const {top} = this.status.getBoundingClientRect();
    if (top > innerHeight - 100) this.status.scrollIntoView({block: "start"});
    else this.status.scrollIntoView({block: "nearest"});
  }

  async runOrStop() {
    if (this.running) return this.worker.stop();
    const work = {...this.session.work};
    this.setRunning(work);
    this.clear("Running…");
    try {
      this.show(await this.worker.call("run", work, this.form.files), work);
    } catch (problem) {
      if (this.running !== work) return;
      const hint = extensionOf(work) === "cl" ? " The run flag --steps=1000000 shows where a kernel is stuck." : "";
      this.say(problem instanceof Stopped ? `Stopped.${hint}` : `The run failed: ${reasonOf(problem)}.`, "is-error");
    }
    this.setRunning(undefined);
  }

  /** @param {ReturnType<Jobs["run"]>} outcome @param {Work} work */
  show({report, objects, status, rowLength}, work) {
    if (report.errors > 0) this.say(`${summaryOf(report)}.`, "is-error");
    else if (extensionOf(work) === "c")
      this.say(`The program ended with status ${status}.`, status ? "is-warning" : "is-fine");
    else if (status !== 0) this.say("The run failed. Its output says why.", "is-error");
    else this.say("Finished, with no fault found.", "is-fine");
    this.findings.replaceChildren(...reportViews(report, this.actions));
    const written = [...objects].sort((a, b) => Number(b.writable) - Number(a.writable));
    this.buffers.replaceChildren(...written.map(object => bufferCard(object, this.chosenViews, rowLength)));
    this.actions.onFindings(report, work);
  }
}
