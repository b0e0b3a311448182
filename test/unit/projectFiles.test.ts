import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { filesOfTree } from "../../cli/run/projectFiles";
import { Repository } from "../../src/agentReviews/change/repository";
import { numbered } from "../support/changeSamples";

describe("the files of a Git tree", () => {
  const FILES = { "a.js": "one\n", "b.js": numbered(5000), "c.js": "" };
  let folder, tree;
  const git = (...args) => execFileSync("git", args, { cwd: folder, encoding: "utf8" }).trim();

  async function read() {
    const files = {};
    for await (const [path, content] of filesOfTree(new Repository(folder), tree))
      files[path] = String(content);
    return files;
  }

  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), "doc-review-test-"));
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
    git("init", "--quiet");
    git("add", ".");
    tree = git("write-tree");
  });

  afterEach(() => rmSync(folder, { recursive: true, force: true }));

  it("are read whole", async () => {
    assert.deepEqual(await read(), FILES);
  });

  it("fail with Git's own words if one is damaged", async () => {
    const id = git("rev-parse", `${tree}:b.js`);
    const object = join(folder, ".git", "objects", id.slice(0, 2), id.slice(2));
    const start = readFileSync(object).subarray(0, 2000);
    rmSync(object, { force: true });
    writeFileSync(object, start);
    await assert.rejects(read(), {
      code: "git_failed",
      message: new RegExp(`failed: .*${id}`, "s"),
    });
  });
});
