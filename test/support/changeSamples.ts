export const numbered = (count, word = "line") =>
  Array.from({ length: count }, (_, n) => `${word} ${n}\n`).join("");

export const severe = (more = {}) => ({
  ...{ location: "src/a.js:2", claim: "It divides by zero.", severity: "CRITICAL" },
  ...{
    evidence_class: "deterministic",
    causal_disposition: "introduced",
    proof_refs: ["changed-hunk:src/a.js:2"],
    ...more,
  },
});
