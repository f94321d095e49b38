// driver/workbench/page/passes.js: the bar that takes one function through the optimiser's passes.
"use strict";

const MOST_LISTED_REMARKS = 200;

class PassBar {
  /** @param {Workbench} host */
  constructor(host) {
    this.host = host;
    this.model = host.model;
    this.menu = /** @type {HTMLSelectElement} */ (byId("stepped-function"));
    this.current = 0;
    this.isShown = this.model.data.passes.length > 0 && this.model.functions.length > 0;
    /** @type {Record<string, () => void>} By their keys. */
    this.commands = {
      "P": () => this.goTo(() => 0),
      "p": () => this.goTo(({step}) => step - 1),
      "n": () => this.goTo(({step}) => step + 1),
      "N": () => this.goTo(({steps}) => steps.length - 1),
    };
    byId("passes").hidden = !this.isShown;
    if (!this.isShown) return;
    for (const {name} of this.model.functions) this.menu.append(element("option", "", clipped(name, 60)));
    this.menu.addEventListener("change", () => host.graph.chooseFunction(this.menu.selectedIndex));
    for (const button of byId("stepper").querySelectorAll("button")) {
      button.addEventListener("click", this.commands[button.value]);
    }
    this.draw();
  }

  /** @param {number} index */
  showFunction(index) {
    if (!this.isShown || index === this.current) return;
    this.current = this.menu.selectedIndex = index;
    this.draw();
  }

  /** @param {(stepped: IrFunction) => number} choose */
  goTo(choose) {
    if (!this.isShown) return;
    const stepped = this.model.functions[this.current], step = choose(stepped);
    if (!stepped.steps[step]) return;
    stepped.goTo(step);
    this.host.showNewStep(this.current);
    this.draw();
  }

  /** @param {number} cause */
  describe(cause) {
    const {passes, mostChanges} = this.model.data;
    if (cause === STEP_UNOPTIMIZED) return {name: "unoptimised", summary: "the function as codegen made it"};
    if (cause !== STEP_REMAINING_PASSES) return passes[cause];
    const summary = `the page stopped recording single passes after ${mostChanges.toLocaleString("en")} changes`;
    return {name: "remaining passes", summary};
  }

  /** @param {number[]} remark */
  drawRemark([start, end, word]) {
    const {model} = this, message = {start, end, severity: "remark", text: model.data.strings[word]};
    const place = element("span", "faint", start < 0 ? "" : `${model.placeAt(start)}: `);
    const button = element("button", "", place, message.text);
    button.addEventListener("click", () => this.host.holdRemark(message, this.current));
    return element("li", "", button);
  }

  draw() {
    const {steps, step, counts} = this.model.functions[this.current], list = byId("steps");
    const hadFocus = list.contains(document.activeElement);
    const buttons = steps.map(([cause, items], at) => {
      const button = element("button", items.length > 0 ? "" : "faint", this.describe(cause).name);
      button.setAttribute("aria-current", String(at === step));
      button.addEventListener("click", () => this.goTo(() => at));
      return button;
    });
    list.replaceChildren(...buttons);
    buttons[step].scrollIntoView({block: "nearest"});
    if (hadFocus) buttons[step].focus();

    const [cause, , ...remarks] = steps[step], {name, summary} = this.describe(cause);
    const totals = Object.entries(counts).filter(([, count]) => count > 0)
      .map(([change, count]) => element("span", `total ${change}`, `${count} ${change}`));
    if (step > 0 && totals.length === 0) totals.push(element("span", "total faint", "no change"));
    byId("step").replaceChildren(element("b", "", name), `: ${summary}`, ...totals);

    const unlisted = remarks.length - MOST_LISTED_REMARKS;
    byId("remarks").replaceChildren(...remarks.slice(0, MOST_LISTED_REMARKS).map(remark => this.drawRemark(remark)));
    if (unlisted > 0) byId("remarks").append(element("li", "faint", `and ${unlisted} more: see -Rpass=${name}`));
  }
}
