// playground/src/stages.js: the panes of `clef show`, joined to the editor. Their places are those of the text that
// was compiled, so they answer the editor only while that is still its text.
import {hoverTooltip} from "@codemirror/view";
import {find, make} from "./dom.js";

/** @import {Editor} from "./editor/editor.js" */
/** @import {Jobs} from "./worker/jobs.js" */

const UPPER_PANES = ["ir", "spirv", "graph", "tree", "tokens"];
const LOWER_PANES = ["run", "explanation"];

/** Half-typed code has errors, and so no IR. The last IR stays, dimmed, for so many milliseconds. */
const ERROR_DELAY = 600;

export class Stages {
  /** @param {() => Editor} editor @param {HTMLElement} runView @param {(panes: string[]) => void} onTabs */
  constructor(editor, runView, onTabs) {
    this.editor = editor;
    this.view = find("stages", HTMLElement);
    this.isCurrent = false;
    this.timer = 0;
    this.bench = new Workbench(this.view, {
      frames: [UPPER_PANES, [{id: "run", title: "Run", view: runView}, "explanation"]],
      listsMessages: false,
      startsOptimized: true,
      onSelect: span => editor().light(this.isCurrent ? span : undefined),
      onTab: () => onTabs(this.bench.shownPanes()),
    });
    this.hover = hoverTooltip((_, offset, side) => this.tooltipAt(side < 0 ? offset - 1 : offset), {
      hideOnChange: true,
    });
  }

  /** @param {string[]} panes */
  showPanes(panes) {
    for (const id of panes) if ([...UPPER_PANES, ...LOWER_PANES].includes(id)) this.bench.showPane(id);
  }

  outdate() {
    clearTimeout(this.timer);
    this.isCurrent = false;
  }

  dim() {
    this.view.classList.add("outdated");
  }

  /** Shows IR that is not yet linked to the source. Any other pane keeps what it has. @param {string} text */
  sketch(text) {
    if (!this.bench.shownPanes().includes("ir")) return;
    this.bench.update({...NO_PAGE_DATA, ir: [{text, title: "", node: -1, steps: []}]});
    this.view.classList.remove("outdated");
  }

  /** @param {ReturnType<Jobs["compile"]>} compiled */
  show({stages, report}) {
    if (!stages || report.errors > 0) this.dim();
    if (!stages) return;
    const draw = () => {
      this.bench.update(JSON.parse(stages));
      this.view.classList.remove("outdated");
      this.isCurrent = true;
      this.followCursor();
    };
    if (report.errors > 0) this.timer = window.setTimeout(draw, ERROR_DELAY);
    else draw();
  }

  followCursor() {
    if (!this.isCurrent) return;
    const {from, to} = this.editor().view.state.selection.main;
    this.bench.select({start: from, end: to});
  }

  /** @param {number} offset */
  tooltipAt(offset) {
    const found = this.isCurrent ? this.bench.explainAt(offset) : undefined;
    if (!found) return null;
    const word = this.editor().view.state.wordAt(offset) ?? {from: offset, to: offset + 1};
    return {pos: word.from, end: word.to, create: () => ({dom: make("div", {class: "explained"}, found.view)})};
  }
}
