import assert from "node:assert/strict";
import { parseReading } from "../../src/agentReviews/coldRead/reading";

const issuesOf = (text, passed = "no") =>
  parseReading(`Score: 5/10\nPassed: ${passed}\n\nIssues:\n${text}`, true).issues;

describe("a cold reader's issues", () => {
  it("may have lists and colons inside them", () =>
    assert.deepEqual(
      issuesOf(
        '1. It never says where: no host,\n   such as the following:\n   Location: "in __init__.py"\n   Fix:\n   - Name it\n   Fixable now: yes',
      ),
      [
        {
          claim: "It never says where: no host, such as the following:",
          location: '"in __init__.py"',
          evidence: "",
          suggestion: "- Name it",
          fixable: true,
        },
      ],
    ));
  it("end at the next heading", () =>
    assert.deepEqual(
      issuesOf("1. Vague. Fixable now: no\n\nStrengths:\n1. Short").map(({ claim }) => claim),
      ["Vague."],
    ));
  it("may be none", () => assert.deepEqual(issuesOf("1. None.", "yes"), []));
});
