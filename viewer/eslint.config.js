import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["page/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["browser-tests/*.js"], languageOptions: { globals: globals.node } },
  { files: ["browser-tests/user.js"], languageOptions: { globals: globals.browser } },
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // Names come from strangers' files, and must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
];
