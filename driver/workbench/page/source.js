// driver/workbench/page/source.js: the source pane. Its colours are those of the tokens that the parser read, so
// comments, directives and skipped groups are what is left faint.
"use strict";

/** @typedef {{start: number, end: number, kind: string, token?: Token}} Piece A stretch of one line. */

class SourcePane extends ListPane {
  /** @param {Workbench} host */
  constructor(host) {
    super(host, "source", "Source", "1");
    this.offset = -1;
    this.gutterWidth = 0;
    /** @type {Map<number, Token>} For a macro's call, one of the tokens that it gave. */
    this.tokensByStart = new Map();
    /** @type {Map<number, Message[]>} By row. */
    this.faults = new Map();
    this.fileName = element("small", "file-name");
    this.tools.append(this.fileName);
  }

  load() {
    const {model} = this;
    super.load();
    this.gutterWidth = String(model.lines.reduce((most, line) => Math.max(most, line.number), 0)).length;
    this.tokensByStart = new Map(model.tokens.map(token => [token.start, token]));
    this.faults.clear();
    for (const message of model.messages.filter(({start, severity}) => start >= 0 && severity !== "note")) {
      const row = model.lineIndexAt(message.start);
      if (!this.faults.get(row)?.push(message)) this.faults.set(row, [message]);
    }
  }

  count() { return this.model.lines.length; }

  /** @param {number} row */
  textOf(row) {
    const {start, end} = this.model.lines[row];
    return this.model.text.slice(start, end);
  }

  marginOf() { return this.gutterWidth + 2; }

  /** @param {number} row */
  piecesOf(row) {
    const {text, lines} = this.model, line = lines[row], end = Math.min(line.end, line.start + LONGEST_ROW);
    const word = /\s+|[\p{L}\p{N}_$]+|[^]/uy;
    /** @type {Piece[]} */
    const pieces = [];
    for (let start = line.start; start < end; start = pieces[pieces.length - 1].end) {
      const token = this.tokensByStart.get(start);
      word.lastIndex = start;
      word.test(text);
      const stop = token && !token.macro && token.end > start ? token.end : word.lastIndex;
      const kind = !token ? "faint" : token.macro ? "macro" : token.kind;
      pieces.push({start, end: Math.min(end, stop), kind, token});
    }
    return pieces;
  }

  /** @param {Piece} piece @param {Message[]} faults those of its row */
  drawPiece({start, end, kind}, faults) {
    const fault = faults.find(message => start <= message.start && message.start < end);
    const drawn = element("span", `${kind} ${fault ? `has-${fault.severity}` : ""}`, this.model.text.slice(start, end));
    return withAttributes(drawn, {"data-offset": start, "data-end": end});
  }

  /**
   * Each child of a row has its own direction. So tokens stay in their order, and a comment, whose words share a child,
   * reads from right to left if it is Hebrew or Arabic.
   * @param {number} row
   */
  contentOf(row) {
    const line = this.model.lines[row], faults = this.faults.get(row) ?? [];
    /** @type {HTMLElement[]} */
    const content = [ornament("gutter", String(line.number).padStart(this.gutterWidth))];
    /** @type {HTMLElement | undefined} */
    let comment;
    for (const piece of this.piecesOf(row)) {
      if (piece.token) comment = undefined;
      else if (!comment) content.push(comment = element("bdi", ""));
      if (comment) comment.append(this.drawPiece(piece, faults));
      else content.push(this.drawPiece(piece, faults));
    }
    if (line.end - line.start > LONGEST_ROW) content.push(ornament("faint", " …"));
    // A message may be about the line's end, as when a semicolon is missing.
    const end = this.drawPiece({start: line.end, end: line.end + 1, kind: "line-end"}, faults);
    end.replaceChildren();
    // The last row of a file is the empty one after its last line end, and so has room for the next file's name.
    const next = this.model.lines[row + 1];
    if (next?.number !== 1) return [...content, end];
    return [...line.start === line.end ? [] : content, end, ornament("heading", `── ${next.path} ──`)];
  }

  /** @param {HTMLElement} line @param {number} row */
  lightRow(line, row) {
    super.lightRow(line, row);
    const {lighting} = this.host, {span, subject} = lighting;
    for (const piece of /** @type {NodeListOf<HTMLElement>} */ (line.querySelectorAll("[data-offset]"))) {
      const start = Number(piece.dataset.offset), end = Number(piece.dataset.end);
      const token = this.tokensByStart.get(start);
      const isInside = span.start <= start && end <= span.end && !piece.classList.contains("line-end");
      const isPlace = subject.span !== undefined && start <= span.start && span.start < end;
      const isExact = isPlace || (isInside && Boolean(subject.span || (token && lighting.ofToken(token) === "exact")));
      piece.classList.toggle("exact", isExact);
      piece.classList.toggle("near", isInside && !isExact);
      piece.classList.toggle("anchor", start <= this.offset && this.offset < end);
    }
  }

  /** The heading names the file of the cursor's row, or if that is out of view, of the first row that is in view. */
  draw() {
    super.draw();
    const top = this.rowAt(this.view.scrollTop), bottom = this.rowAt(this.view.scrollTop + this.view.clientHeight);
    this.fileName.textContent = this.model.lines[top <= this.cursor && this.cursor <= bottom ? this.cursor : top].path;
  }

  /** @param {Match | undefined} match */
  showMatch(match) {
    if (match) this.offset = this.model.lines[match.index].start + match.from;
    super.showMatch(match);
  }

  /** @param {number} row @param {HTMLElement} [part] @returns {Subject} */
  subjectOf(row, part) {
    const line = this.model.lines[row], pointed = part?.dataset.offset;
    if (pointed) this.offset = Number(pointed);
    else if (part || this.offset < line.start || this.offset > line.end) this.offset = this.stops(row)[0] ?? line.start;
    return this.model.subjectAt(this.offset);
  }

  /**
   * Where the cursor can stand.
   * @param {number} row
   */
  stops(row) {
    return this.piecesOf(row).filter(piece => piece.token).map(piece => piece.start);
  }

  /** @param {string} key */
  onKey(key) {
    const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
    if (!step) return super.onKey(key);
    for (let row = Math.max(this.cursor, 0); row >= 0 && row < this.count(); row += step) {
      const further = this.stops(row).filter(offset => (offset - this.offset) * step > 0);
      if (further.length > 0) {
        this.offset = further[step > 0 ? 0 : further.length - 1];
        this.choose(row);
        break;
      }
    }
    return true;
  }

  rowOfSubject() {
    const {span, subject} = this.host.lighting;
    const {start} = subject.token ?? span;
    if (start < 0) return -1;
    this.offset = start;
    return this.model.lineIndexAt(start);
  }
}
