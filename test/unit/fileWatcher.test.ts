import assert from "node:assert/strict";
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mock } from "node:test";
import { FileWatcher } from "../../src/system/files/fileWatcher";

describe("a watched file", () => {
  let folder, file, watcher, reports;

  /** No event arrives while a test runs, so the watcher sees a change only at its sweep. */
  function sweep() {
    mock.timers.tick(1000);
    mock.timers.tick(1);
  }

  beforeEach(() => {
    mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
    folder = mkdtempSync(join(tmpdir(), "doc-review-test-"));
    writeFileSync((file = join(folder, "a.md")), "Before");
    reports = [];
    watcher = new FileWatcher((files) => reports.push(files));
    watcher.add(file);
  });

  afterEach(() => {
    watcher.dispose();
    mock.timers.reset();
    rmSync(folder, { recursive: true });
  });

  it("is reported at once when it looks whole", () => {
    writeFileSync(file, "x".repeat(8193));
    sweep();
    assert.deepEqual(reports, [[file]]);
  });

  for (const [state, write] of Object.entries({
    missing: () => rmSync(file),
    empty: () => writeFileSync(file, ""),
    "cut off at the end of a page": () => writeFileSync(file, "x".repeat(8192)),
  })) {
    it(`that is ${state} is reported only when the rest has had time to come`, () => {
      write();
      sweep();
      assert.deepEqual(reports, []);
      appendFileSync(file, "The rest");
      mock.timers.tick(200);
      sweep();
      assert.deepEqual(reports, [[file]]);
    });

    it(`that stays ${state} is reported all the same`, () => {
      write();
      sweep();
      mock.timers.tick(200);
      assert.deepEqual(reports, [[file]]);
    });
  }
});
