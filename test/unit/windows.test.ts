/** What Windows does differently, played on any system by standing in for Node's own functions. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { mock } from "node:test";
import { quoteProgram, quoteWord } from "../../src/reviews/agent/quoting";
import { installLauncher } from "../../src/setup/launcher";
import { terminalPath } from "../../src/setup/terminalPath";
import { replaceFile, writeDurably, writeUnsynced } from "../../src/system/files/durable";
import { FileWatcher } from "../../src/system/files/fileWatcher";
import { withLock } from "../../src/system/files/lock";
import { HintResolver } from "../../src/targets/app/hints";

describe("on Windows", () => {
  const { platform } = process;
  const home = process.env.DOC_REVIEW_HOME;
  let folder, file;

  beforeEach(() => {
    folder = fs.realpathSync.native(fs.mkdtempSync(path.join(tmpdir(), "doc-review-test-")));
    file = path.join(folder, "a.md");
    fs.writeFileSync(file, "old");
  });

  afterEach(() => {
    mock.restoreAll();
    Object.defineProperty(process, "platform", { value: platform });
    if (home === undefined) delete process.env.DOC_REVIEW_HOME;
    else process.env.DOC_REVIEW_HOME = home;
    fs.rmSync(folder, { recursive: true });
  });

  const read = () => fs.readFileSync(file, "utf8");

  /** Makes the first calls fail, one with each code. */
  function refuse(owner, name, codes = ["EPERM", "EBUSY", "EACCES"], meanwhile = () => {}) {
    const [real, left] = [owner[name], [...codes]];
    return mock.method(owner, name, (...args) => {
      const code = left.shift();
      if (!code) return real(...args);
      meanwhile();
      throw Object.assign(new Error(code), { code });
    }).mock;
  }

  function useWindowsPaths() {
    for (const name of ["resolve", "join", "dirname", "isAbsolute"])
      if (platform !== "win32") mock.method(path, name, path.win32[name]);
  }

  describe("a file that another program holds for a moment", () => {
    for (const [name, write] of Object.entries({
      "a reviewed file": () => replaceFile(file, "new"),
      "our own state": () => writeDurably(file, "new"),
      "a report": () => writeUnsynced(file, "new"),
      "a review under its lock": () => withLock(file, (files) => files.write(file, "new")),
    })) {
      it(`is replaced when it is ${name}`, async () => {
        refuse(fs, "renameSync");
        await write();
        assert.deepEqual([read(), fs.readdirSync(folder)], ["new", ["a.md"]]);
      });
    }

    it("is removed, and its lock is taken and given up", async () => {
      refuse(fs, "renameSync");
      refuse(fs, "rmSync");
      // The first call makes the folder that the lock is in.
      refuse(fs, "mkdirSync", [undefined, "EPERM"]);
      await withLock(file, async (files) => files.remove(file));
      assert.deepEqual(fs.readdirSync(folder), []);
    });

    it("keeps what that program wrote in the meantime", () => {
      refuse(fs, "renameSync", ["EPERM"], () => fs.writeFileSync(file, "theirs"));
      assert.equal(replaceFile(file, "new", { isWanted: () => read() === "old" }), false);
      assert.equal(read(), "theirs");
    });

    it("is left whole, with the cause, if it is never let go", async () => {
      refuse(fs, "renameSync", Array(100).fill("EBUSY"));
      await assert.rejects(writeDurably(file, "new"), /EBUSY.*no other program has it open/);
      assert.deepEqual([read(), fs.readdirSync(folder)], ["old", ["a.md"]]);
    });

    it("is not waited for when the failure is of another kind", async () => {
      refuse(fs, "renameSync", ["ENOSPC"]);
      await assert.rejects(writeDurably(file, "new"), /ENOSPC.*disk has room/);
    });
  });

  it("a change is noticed with no folder held open", async () => {
    Object.defineProperty(process, "platform", { value: "win32" });
    const watch = mock.method(fs, "watch").mock;
    let watcher;
    const changed = new Promise((resolve) => (watcher = new FileWatcher(resolve)));
    watcher.add(file);
    fs.writeFileSync(file, "longer");
    assert.deepEqual(await changed.finally(() => watcher.dispose()), [file]);
    assert.equal(watch.callCount(), 0);
  });

  it("Vite's name for a file outside the app's folder is found", async () => {
    const button = "C:\\My Shop\\ui\\Button.jsx";
    useWindowsPaths();
    mock.method(fs, "statSync", (name) => ({ isFile: () => path.resolve(name) === button }));
    mock.method(fs.realpathSync, "native", (name) => name);
    const origin = "http://localhost:5173";
    const resolver = new HintResolver("C:\\My Shop", origin, async () => [button]);
    const hint = { file: `${origin}/@fs/C:/My%20Shop/ui/Button.jsx?t=1`, line: 3, own: true };
    assert.deepEqual(await resolver.resolve(hint), { ...hint, file: button });
  });

  it("a terminal's PATH is set again only where VS Code's script for bash keeps it whole", function () {
    if (platform === "win32") this.skip();
    const check = (reviewHome) => {
      process.env.DOC_REVIEW_HOME = reviewHome;
      const { prefix, options } = terminalPath();
      const echoed = execFileSync("bash", ["-c", 'echo -ne "$0"', prefix], { encoding: "utf8" });
      return { ...options, isWhole: echoed === prefix };
    };
    const expected = (isWhole) => ({
      applyAtProcessCreation: true,
      applyAtShellIntegration: isWhole,
      isWhole,
    });
    assert.deepEqual(check("/home/nina/.doc-review"), expected(true));
    useWindowsPaths();
    assert.deepEqual(check("C:\\Users\\nina\\.doc-review"), expected(false));
  });

  it("commands use only the quotes that cmd knows, where they can", () => {
    assert.equal(
      quoteProgram("C:\\Users\\Jo O'Neil\\bin\\doc-review.cmd", "win32"),
      `C:/Users/"Jo O'Neil"/bin/doc-review.cmd`,
    );
    assert.equal(quoteProgram("C:\\Users\\Zoë\\a.cmd", "win32"), "C:/Users/Zoë/a.cmd");
    assert.equal(quoteWord("http://localhost/a%20b", "win32"), '"http://localhost/a%20b"');
    assert.equal(quoteWord("a$ & b.md", "win32"), `a'$'" & b.md"`);
  });

  it("the launcher changes the code page only for a path that needs it, and spares its input", async () => {
    process.env.DOC_REVIEW_HOME = folder;
    const linesFor = async (installation) => {
      await installLauncher(installation);
      return fs.readFileSync(path.join(folder, "bin", "doc-review.cmd"), "utf8").split("\r\n");
    };
    const accented = await linesFor("Zoë 100%");
    assert.match(accented[2], /^"%SystemRoot%.*chcp.com" 65001 <nul/);
    assert.match(accented.at(-2), /"Zoë 100%%.dist.cli.main.js" %\*$/);
    assert.doesNotMatch((await linesFor("plain")).join(), /chcp/);
  });
});
