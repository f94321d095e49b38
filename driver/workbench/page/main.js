// driver/workbench/page/main.js: starts the page of `clef show`.
"use strict";

function startPage() {
  /** @type {PageData} */
  const data = JSON.parse(byId("data").textContent ?? "");
  const help = /** @type {HTMLDialogElement} */ (byId("help"));
  document.title = `${data.files[0].path} – clef`;
  byId("title").textContent = data.files[0].path;
  byId("target").textContent = data.target;
  Theme.start();

  const workbench = new Workbench(byId("workbench"), {
    frames: [["source"], ["tree"], ["ir", "spirv"], ["explanation"], ["tokens"], ["graph"]],
    keysFrom: document.body,
  });
  byId("theme").before(workbench.finder.view);
  workbench.update(data);
  byId("theme").addEventListener("click", workbench.commands["t"] = Theme.flip);
  byId("help-button").addEventListener("click", workbench.commands["?"] = () => help.showModal());
}

startPage();
