// tests/playground/all.mjs: the playground's tests, which share one browser. `make playground-test` runs them.
import "./editing.mjs";
import "./stages.mjs";
import "./running.mjs";
import "./links.mjs";
import "./access.mjs";
