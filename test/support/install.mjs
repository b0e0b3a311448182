/** Runs `npm ci` in a folder, unless its node_modules already matches the lock file. Needs nothing but Node. */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const folder = process.argv[2] ?? ".";
const receipt = join(folder, "node_modules", ".installed-lock");
const wanted = createHash("sha256")
  .update(readFileSync(join(folder, "package-lock.json")))
  .digest("hex");

if (!existsSync(receipt) || readFileSync(receipt, "utf8") !== wanted) {
  execFileSync(process.execPath, [process.env.npm_execpath, "ci", "--include=dev"], {
    cwd: folder,
    stdio: "inherit",
  });
  writeFileSync(receipt, wanted);
}
