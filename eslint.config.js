import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { files: ["crates/*/{page,site}/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["crates/*/{harness,programs}/**/*.{js,cjs,mjs}", "crates/*/site/build.js"],
    languageOptions: { globals: globals.node },
  },
  {
    files: ["tests/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
