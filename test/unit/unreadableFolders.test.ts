import assert from "node:assert/strict";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { mock } from "node:test";
import { setupFor } from "../../src/agentReviews/goldfish/presets";
import { Artifact } from "../../src/agentReviews/viewpoint/artifact";
import { keepSurroundings, writtenSince } from "../../src/agentReviews/viewpoint/surroundings";

describe("a folder that cannot be read", () => {
  let project;

  beforeEach(() => {
    project = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), "doc-review-test-")));
    fs.mkdirSync(join(project, "src", "locked"), { recursive: true });
    fs.writeFileSync(join(project, "SPEC.md"), "# Spec\n");
    // Permissions would not stop root, and do not exist on Windows.
    const { readdirSync } = fs;
    mock.method(fs, "readdirSync", (path, options) => {
      if (basename(path) !== "locked") return readdirSync(path, options);
      throw Object.assign(new Error("permission denied"), { code: "EACCES" });
    });
  });

  afterEach(() => {
    mock.restoreAll();
    fs.rmSync(project, { recursive: true });
  });

  it("is an error in an artifact, which would otherwise pass unread", () => {
    assert.throws(() => new Artifact(project, "src", project, []).hash, {
      code: "cannot_read",
      message: /locked.*permission denied/,
    });
  });

  it("is only named when it is outside the artifact", () => {
    const settings = { artifact: "SPEC.md", report: "r.md", ignored: [] };
    const review = { project, folder: join(project, ".doc-review"), settings };
    assert.deepEqual(writtenSince(review, keepSurroundings(review)), {
      written: [],
      unreadable: ["src/locked/"],
    });
  });

  it("does not drop the reviewer of the code that it may hold", () => {
    const request = { cwd: project, name: "a", documents: ["SPEC.md"], reviewers: ["codebase"] };
    assert.deepEqual(setupFor(project, request).reviewers, ["codebase"]);
  });
});
