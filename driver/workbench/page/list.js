// driver/workbench/page/list.js: a pane of rows. Only those in view are in the document, so a long file costs no more.
"use strict";

/**
 * What a pane needs of the page.
 * @typedef {object} Host
 * @property {Model} model
 * @property {Lighting} lighting
 * @property {(subject: Subject, from: Pane) => void} point
 * @property {(subject: Subject, from?: Pane) => void} hold
 */

/** @typedef {ListPane | GraphPane} Pane */

const ROW_HEIGHT = 18, SPARE_ROWS = 8, LONGEST_ROW = 2000;

/**
 * Where a key moves a cursor among `count` things, `page` of which are in view; undefined if it is not such a key.
 * @param {string} key @param {number} cursor @param {number} count @param {number} page
 */
function movedCursor(key, cursor, count, page) {
  /** @type {Record<string, number>} */
  const steps = {ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -count, End: count, Enter: 0};
  return key in steps && count > 0 ? Math.max(0, Math.min(count - 1, cursor + steps[key])) : undefined;
}

/** A subclass has its own of the first five methods. */
class ListPane {
  count() { return 0; }
  /** @param {number} _row */
  textOf(_row) { return ""; }
  /** @param {number} _row @returns {Light} */
  lightOf(_row) { return ""; }
  /** @param {number} _row @returns {(string | Node)[]} */
  contentOf(_row) { return []; }
  /** @param {number} _row @param {HTMLElement} [_part] what the pointer is over @returns {Subject} */
  subjectOf(_row, _part) { return {}; }

  /** @param {Host} host @param {string} id @param {string} emptyText */
  constructor(host, id, emptyText) {
    this.host = host;
    this.model = host.model;
    this.emptyText = emptyText;
    this.cursor = -1;
    this.view = byId(id);
    this.rows = element("div", "rows");
    this.sheet = element("div", "sheet", this.rows);
    this.view.append(this.sheet);
    /** @type {string | undefined} */
    this.pointedAt = undefined;
    this.view.addEventListener("scroll", () => this.draw());
    this.view.addEventListener("mousemove", event => this.onPointer(event));
    this.view.addEventListener("mouseleave", () => { this.pointedAt = undefined; });
    this.view.addEventListener("click", event => this.onPointer(event));
    this.view.addEventListener("keydown", event => this.onKey(event.key) && event.preventDefault());
    new ResizeObserver(() => this.draw()).observe(this.view);
  }

  /** @param {MouseEvent} event */
  onPointer(event) {
    const part = /** @type {HTMLElement} */ (event.target);
    const row = Number(part.closest(".row")?.getAttribute("data-row") ?? -1);
    const pointedAt = `${row} ${part.dataset.offset}`;
    if (row < 0) return;
    if (event.type === "click") this.choose(row, part);
    else if (pointedAt !== this.pointedAt) this.host.point(this.subjectOf(row, part), this);
    this.pointedAt = pointedAt;
  }

  /**
   * True if the key has been dealt with.
   * @param {string} key
   */
  onKey(key) {
    const row = movedCursor(key, this.cursor, this.count(), Math.floor(this.view.clientHeight / ROW_HEIGHT));
    if (row !== undefined) this.choose(row);
    return row !== undefined;
  }

  /** @param {number} row @param {HTMLElement} [part] */
  choose(row, part) {
    this.cursor = row;
    const {view} = this, top = row * ROW_HEIGHT, margin = part ? 0 : 3 * ROW_HEIGHT;
    view.scrollTop = Math.min(top - margin, Math.max(view.scrollTop, top + ROW_HEIGHT + margin - view.clientHeight));
    this.host.hold(this.subjectOf(row, part), this);
    if (!part) this.scrollSideways();
  }

  /**
   * Goes to the next row that has the text.
   * @param {string} text
   */
  find(text) {
    const count = this.count();
    for (let step = 1; step <= count; step++) {
      const row = (this.cursor + step) % count;
      if (this.textOf(row).includes(text)) {
        this.choose(row);
        return true;
      }
    }
    return false;
  }

  /** The row that best stands for the subject, or -1. */
  rowOfSubject() {
    return brightest(this.count(), row => this.lightOf(row)).index;
  }

  /** Brings what is lit into view, and draws. */
  reveal() {
    const row = this.rowOfSubject(), {view} = this;
    const top = row * ROW_HEIGHT;
    if (row >= 0) {
      this.cursor = row;
      if (top < view.scrollTop || top + 3 * ROW_HEIGHT > view.scrollTop + view.clientHeight) {
        view.scrollTop = top - view.clientHeight / 4;
      }
    }
    this.draw();
    if (row >= 0) this.scrollSideways();
  }

  /** Brings the part of the cursor's row that matters into view, if a subclass has marked one. */
  scrollSideways() {
    const {view} = this, part = view.querySelector(".cursor .anchor");
    if (!(part instanceof HTMLElement)) return;
    const margin = Math.min(view.clientWidth / 2, 200);
    if (part.offsetLeft < view.scrollLeft + 8 || part.offsetLeft + margin > view.scrollLeft + view.clientWidth) {
      view.scrollLeft = part.offsetLeft + margin < view.clientWidth ? 0 : part.offsetLeft - view.clientWidth / 3;
    }
  }

  /** @param {HTMLElement} line @param {number} row */
  fillRow(line, row) {
    line.className = `row ${this.lightOf(row)} ${row === this.cursor ? "cursor" : ""}`;
    line.setAttribute("aria-selected", String(row === this.cursor));
    if (line.dataset.row === String(row) && !this.changesContent()) return;
    line.id = `${this.view.id}-${row}`;
    line.dataset.row = String(row);
    line.setAttribute("role", "option");
    line.replaceChildren(...this.contentOf(row));
  }

  /** Whether a row must be made again when the subject changes. */
  changesContent() { return false; }

  draw() {
    const count = this.count(), {view, rows} = this;
    if (count === 0) {
      view.replaceChildren(element("p", "empty", this.emptyText));
      return;
    }
    this.sheet.style.height = `${count * ROW_HEIGHT}px`;
    const first = Math.max(0, Math.floor(view.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const shown = Math.min(count - first, Math.ceil(view.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
    while (rows.children.length < shown) rows.append(element("div", ""));
    while (rows.children.length > shown) rows.lastChild?.remove();
    rows.style.top = `${first * ROW_HEIGHT}px`;
    for (let at = 0; at < shown; at++) this.fillRow(/** @type {HTMLElement} */ (rows.children[at]), first + at);
    view.setAttribute("aria-activedescendant", `${view.id}-${this.cursor}`);
  }
}
