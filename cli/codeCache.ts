/**
 * Loads a bundle with the code that V8 compiled for it last time, which saves half of a
 * `node -e 0`. Node does this itself only from version 22.
 */
import {
  accessSync,
  constants,
  mkdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { reviewHome } from "../src/system/store/home";
import { lazily } from "./lazyRequire";

type Wrapper = (...scope: [object, (name: string) => unknown, string, string]) => void;

/** V8 compiles only what is called, so each `use` of a bundle, such as a verb, has its own cache. */
export function loadBundle(name: string, use = ""): unknown {
  const file = join(__dirname, `${name}.js`);
  const cache = join(
    reviewHome(),
    "compiled",
    `${name}.${/^[a-z-]{1,20}$/.test(use) ? use : "any"}`,
  );
  // V8 itself notices another version of Node, but not another source of the same length.
  const stamp = Buffer.from(`${file} ${statSync(file).ctimeMs}\n`);
  const cachedData = readCache(cache, stamp);
  const source = `(function(module,require,__filename,__dirname){${readFileSync(file, "utf8")}\n})`;
  const script = new Script(source, { filename: file, cachedData });
  if (!cachedData || script.cachedDataRejected)
    process.once("exit", () => writeCache(cache, stamp, script));
  const module = { exports: {} };
  (script.runInThisContext() as Wrapper)(module, lazily(require), file, __dirname);
  return module.exports;
}

function readCache(cache: string, stamp: Buffer): Buffer | undefined {
  try {
    const stored = readFileSync(cache);
    return stored.indexOf(stamp) === 0 ? stored.subarray(stamp.length) : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(cache: string, stamp: Buffer, script: Script): void {
  const temporary = `${cache}.${process.pid}`;
  try {
    accessSync(reviewHome(), constants.W_OK);
    mkdirSync(dirname(cache), { recursive: true, mode: 0o700 });
    writeFileSync(temporary, Buffer.concat([stamp, script.createCachedData()]), {
      flush: true,
      mode: 0o600,
    });
    renameSync(temporary, cache);
  } catch {
    // There is no home yet, or a sandbox forbids the write. The command is only slower then.
  }
}
