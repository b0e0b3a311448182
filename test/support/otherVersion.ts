import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const { version } = JSON.parse(readFileSync("package.json", "utf8"));

/** Makes a built copy of the product call itself another version. */
export function relabel(folder, other) {
  const dist = join(folder, "dist");
  for (const name of readdirSync(dist, { recursive: true })) {
    if (!/^(cli|panel|extension).*\.js$/.test(name)) continue;
    const text = readFileSync(join(dist, name), "utf8");
    writeFileSync(join(dist, name), text.replaceAll(`"${version}"`, `"${other}"`));
  }
}

/** Installs a copy of the CLI, and answers with the command that runs it. */
export function installVersion(folder, other) {
  for (const name of ["dist", "skills"]) cpSync(name, join(folder, name), { recursive: true });
  relabel(folder, other);
  return [process.execPath, join(folder, "dist", "cli", "main.js")];
}
