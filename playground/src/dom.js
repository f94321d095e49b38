// playground/src/dom.js: makes elements. All text enters the page through here, and so is never read as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(string | Node)} children
 */
export function make(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @param {string | Node} label @param {() => void} action @param {Record<string, string>} attributes */
export function button(label, action, attributes = {}) {
  const made = make("button", {type: "button", ...attributes}, label);
  made.addEventListener("click", action);
  return made;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} '${id}'`);
  return found;
}

/** @param {HTMLSelectElement} select @param {[value: string, label: string][]} choices @param {string} chosen */
export function fillMenu(select, choices, chosen) {
  select.replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
  select.value = chosen;
}

/** "1 error", "2 errors". @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {unknown} problem what was thrown */
export function reasonOf(problem) {
  return problem instanceof Error ? problem.message : String(problem);
}

/** Shows a line above the page until it is dismissed or replaced. @param {string} text "" for none */
export function notify(text) {
  const notice = find("notice", HTMLElement);
  notice.replaceChildren(...(text ? [make("span", {}, text), button("Dismiss", () => notify(""))] : []));
}
