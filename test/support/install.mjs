/** Runs `npm ci` unless node_modules already matches the lock file. Needs nothing but Node. */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const receipt = "node_modules/.installed-lock";
const wanted = createHash("sha256").update(readFileSync("package-lock.json")).digest("hex");

if (!existsSync(receipt) || readFileSync(receipt, "utf8") !== wanted) {
  execFileSync(process.execPath, [process.env.npm_execpath, "ci", "--include=dev"], {
    stdio: "inherit",
  });
  writeFileSync(receipt, wanted);
}
