// playground/src/main.js: starts the page.
import {notify} from "./dom.js";
import {Playground} from "./playground.js";

Theme.start();
if (location.protocol === "file:") {
  notify("This page cannot compile if it is opened as a file. Serve its folder, as with “python3 -m http.server”.");
}
new Playground().start();
