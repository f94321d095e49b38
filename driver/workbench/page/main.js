// driver/workbench/page/main.js: keeps the panes on one subject, explains it, and takes the keys that all panes share.
"use strict";

/**
 * Sets what stands in quotes as code.
 * @param {string} text
 */
function withCode(text) {
  return text.split(/(?<![a-z])'([^']+)'/).map((part, at) => at % 2 ? element("code", "", part) : part);
}

/** @param {Model} model @param {TreeNode} node */
function headingOf(model, node) {
  const what = node.flags & IS_WRITTEN && node.parent ? node.kind : `${node.kind} ${node.detail}`;
  return element("h3", "", element("span", "exact", model.excerpt(node, 70) || node.kind),
    element("span", "faint", `  ${what}${node.flags & IS_LVALUE ? ", an lvalue" : ""}${node.type ? ": " : ""}`),
    element("span", "type", node.type));
}

/** @param {Model} model @param {Subject} subject @returns {Node[]} */
function explanationOf(model, {node, token, message, irLines}) {
  const facts = element("dl", "");
  /** @param {string} topic @param {string} text @param {string} style */
  const add = (topic, text, style = "") =>
    facts.append(element("dt", style, topic), element("dd", "", ...withCode(text)));
  if (message) add(message.severity, message.text, message.severity);
  const before = irLines && irLines.first === irLines.last && model.irRows[irLines.first].before;
  if (before) {
    facts.append(element("dt", "", "before"), element("dd", "", element("code", "", clipped(before, LONGEST_ROW))));
  }
  for (let at = 0; node && at < node.facts.length; at += 2) {
    add(model.data.strings[node.facts[at]], model.data.strings[node.facts[at + 1]]);
  }
  if (token && !node) add(token.kind, token.text);
  if (node) return [headingOf(model, node), facts];
  return [facts.firstChild ? facts : element("p", "empty", "Point at anything, or press 1 and use the arrow keys.")];
}

class Workbench {
  /** @param {PageData} data */
  constructor(data) {
    this.model = new Model(data);
    this.lighting = new Lighting(this.model, {});
    this.isHeld = false;
    this.messageIndex = -1;
    document.title = `${data.files[0].path} – clef`;
    byId("title").textContent = data.files[0].path;
    byId("target").textContent = data.target;
    this.listMessages();
    this.passBar = new PassBar(this);
    this.graph = new GraphPane(this);
    this.ir = new IrPane(this);
    /** @type {Pane[]} */
    this.panes = [new SourcePane(this), new TokenPane(this), new TreePane(this), this.ir, this.graph];
    this.lastPane = this.panes[0];
    for (const pane of this.panes) pane.view.addEventListener("focus", () => { this.lastPane = pane; });
    this.listen();
    this.show({});
  }

  /** @param {Subject} subject @param {...(Pane | undefined)} still the panes that stay where they are */
  show(subject, ...still) {
    this.lighting = new Lighting(this.model, subject);
    for (const pane of this.panes) {
      if (still.includes(pane)) pane.draw();
      else pane.reveal();
    }
    byId("explanation").replaceChildren(...explanationOf(this.model, subject));
    byId("held").hidden = !this.isHeld;
  }

  /** @param {Subject} subject @param {Pane} from */
  point(subject, from) {
    if (!this.isHeld) this.show(subject, from);
  }

  /** @param {Subject} subject @param {Pane} [from] */
  hold(subject, from) {
    this.isHeld = true;
    this.show(subject, from);
    this.passBar.showFunction(this.graph.current);
  }

  /**
   * A remark may be about code that was inlined, so it must not lead away from the function that it was made in.
   * @param {Message} message @param {number} index of the function
   */
  holdRemark(message, index) {
    this.isHeld = true;
    this.graph.showFunction(index);
    this.show({message, span: message, node: this.model.nodeAt(message.start)}, this.graph, this.ir);
  }

  /**
   * The lines of the IR have moved, so of the subject only its node is kept.
   * @param {number} index of the function
   */
  showNewStep(index) {
    const subject = {node: this.lighting.subject.node};
    this.model.joinIr();
    this.graph.showNewStep(index);
    this.ir.showNewStep(this.model.functions[index]);
    this.show(subject, ...this.panes);
  }

  letGo() {
    this.isHeld = false;
    this.show({});
  }

  /** @param {number} index */
  showMessage(index) {
    const message = this.model.messages[index];
    if (!message) return;
    this.messageIndex = index;
    byId("messages").children[index].scrollIntoView({block: "nearest"});
    this.hold({message, span: message, node: this.model.nodeAt(message.start)});
  }

  listMessages() {
    const {model} = this, list = byId("messages");
    list.hidden = model.messages.length === 0;
    model.messages.forEach(({start, severity, text}, index) => {
      const place = start < 0 ? "" : `${model.lines[model.lineIndexAt(start)].path}:${model.placeAt(start)}: `;
      const label = element("b", severity, `${severity}: `);
      const button = element("button", "", element("span", "faint", place), label, text);
      button.addEventListener("click", () => this.showMessage(index));
      list.append(element("li", "", button));
    });
  }

  /** @param {(node: TreeNode) => TreeNode | undefined} step */
  moveInTree(step) {
    const from = this.lighting.subject.node, node = from && step(from);
    if (node) this.hold({node});
  }

  listen() {
    const find = /** @type {HTMLInputElement} */ (byId("find")), help = /** @type {HTMLDialogElement} */ (byId("help"));
    const flipTheme = () => document.documentElement.classList.toggle("dark");
    /** @type {Record<string, () => void>} */
    const commands = {
      "Escape": () => this.letGo(),
      "u": () => this.moveInTree(node => node.parent),
      "d": () => this.moveInTree(node => node.last > node.index ? this.model.nodes[node.index + 1] : undefined),
      "m": () => this.showMessage((this.messageIndex + 1) % this.model.messages.length),
      "/": () => { find.focus(); find.select(); },
      "+": () => this.graph.zoom(ZOOM_STEP),
      "-": () => this.graph.zoom(1 / ZOOM_STEP),
      "g": () => this.graph.showKind(1 - this.graph.kind.selectedIndex),
      ...this.passBar.commands,
      "t": flipTheme,
      "?": () => help.showModal(),
    };
    document.querySelectorAll("section").forEach((section, at) => {
      commands[at + 1] = () => section.querySelector("div")?.focus();
    });

    document.addEventListener("keydown", event => {
      const isForOthers = event.ctrlKey || event.metaKey || event.altKey || help.open || event.target === find;
      if (isForOthers || !(event.key in commands)) return;
      event.preventDefault();
      commands[event.key]();
    });
    find.addEventListener("keydown", event => {
      if (event.key === "Enter") find.setAttribute("aria-invalid", String(!this.lastPane.find(find.value)));
      if (event.key === "Escape") this.lastPane.view.focus();
    });
    byId("theme").addEventListener("click", flipTheme);
    byId("help-button").addEventListener("click", commands["?"]);
  }
}

const darkness = matchMedia("(prefers-color-scheme: dark)");
const followSystemTheme = () => document.documentElement.classList.toggle("dark", darkness.matches);
darkness.addEventListener("change", followSystemTheme);
followSystemTheme();
new Workbench(JSON.parse(byId("data").textContent ?? ""));
