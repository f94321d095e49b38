// playground/eslint.config.js: ESLint's recommended rules. Undefined names are left to tsc, which knows the browser's.
import js from "@eslint/js";

export default [js.configs.recommended, {rules: {"no-undef": "off", eqeqeq: "error", "prefer-const": "error"}}];
