import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { files: ["web/{page,site}/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["crates/*/{harness,programs}/**/*.{js,cjs,mjs}", "web/site/build.js"],
    languageOptions: { globals: globals.node },
  },
  {
    files: ["web/tests/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
