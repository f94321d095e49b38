// playground/src/findings.js: draws a message with its notes and its fix, for a tooltip or for a list.
import {button, counted, make} from "./dom.js";
import {ROWS_NAME} from "./state/work.js";

/** @import {Finding, Note, Place, Report} from "./worker/messages.js" */
/** @typedef {{goTo: (place: Place) => void, applyFix: (finding: Finding) => void}} FindingActions */

/** @param {string} severity @param {Note} note @param {FindingActions} actions */
function lineOf(severity, {text, place}, actions) {
  const line = make("span", {}, make("b", {class: `is-${severity}`}, severity === "info" ? "note" : severity), " ");
  if (!place) return make("div", {class: "finding-line"}, line, text);
  line.append(make("span", {class: "place"}, `${place.file === ROWS_NAME ? "row" : "line"} ${place.line}`), " ", text);
  return button(line, () => actions.goTo(place), {class: "finding-line"});
}

/** @param {Finding} finding @param {FindingActions} actions */
export function findingView(finding, actions) {
  const {fix, notes, rule} = finding;
  const first = make("div", {class: "finding-head"}, lineOf(finding.severity, finding, actions));
  if (fix) {
    const label = `${fix.place.from === fix.place.to ? "Insert" : "Change to"} ${fix.text}`;
    first.append(button(label, () => actions.applyFix(finding), {class: "fix", title: "Ctrl+."}));
  }
  const below = notes.map(note => lineOf("info", note, actions));
  return make("div", {class: "finding"}, first, ...below, make("div", {class: "rule"}, rule));
}

/** @param {Report} report @param {FindingActions} actions */
export function reportViews({findings, omitted}, actions) {
  const rest = omitted > 0 ? [make("p", {class: "hint"}, `${counted(omitted, "more message")} not shown.`)] : [];
  return [...findings.map(finding => findingView(finding, actions)), ...rest];
}

/** "2 errors, 1 warning", or "". @param {Report} report */
export function summaryOf({errors, warnings}) {
  return [errors && counted(errors, "error"), warnings && counted(warnings, "warning")].filter(Boolean).join(", ");
}
