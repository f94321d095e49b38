// playground/src/splitter.js: the bar between the editors and the panes, which the pointer or the arrow keys move.

const [LEAST, MOST, STEP] = [20, 80, 5];

/** @param {HTMLElement} bar whose parent is the grid */
export function startSplitter(bar) {
  const grid = /** @type {HTMLElement} */ (bar.parentElement);
  /** @param {number} wanted the editors' share of the width, in per cent */
  const moveTo = wanted => {
    const allowed = Math.max(LEAST, Math.min(wanted, MOST));
    bar.setAttribute("aria-valuenow", allowed.toFixed(0));
    grid.style.setProperty("--split", `${allowed}%`);
  };
  const share = () => ((bar.offsetLeft - grid.offsetLeft) / grid.offsetWidth) * 100;
  bar.addEventListener("focus", () => bar.setAttribute("aria-valuenow", share().toFixed(0)));
  bar.addEventListener("pointerdown", event => {
    event.preventDefault();
    bar.setPointerCapture(event.pointerId);
  });
  bar.addEventListener("pointermove", event => {
    const {left, width} = grid.getBoundingClientRect();
    if (bar.hasPointerCapture(event.pointerId)) moveTo(((event.clientX - left) / width) * 100);
  });
  bar.addEventListener("keydown", ({key}) => {
    const step = key === "ArrowLeft" ? -STEP : key === "ArrowRight" ? STEP : 0;
    if (step) moveTo(share() + step);
  });
}
