module.exports = [
  require("@eslint/js").configs.recommended,
  {
    languageOptions: { globals: require("globals").browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // Names, chat and puzzles must stay text.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  },
];
