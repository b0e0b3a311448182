import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { expect } from "@playwright/test";
import { Project } from "./project";

const APPS = resolve("test/fixtures/apps");

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts the real dev server of a copy of a fixture app. The copy is where node_modules can be found. */
export async function startApp(name, env = {}) {
  mkdirSync(join(APPS, "runs"), { recursive: true });
  const folder = realpathSync.native(mkdtempSync(join(APPS, "runs", `${name}-`)));
  cpSync(join(APPS, name), folder, { recursive: true });
  const port = await freePort();
  const command =
    name === "next"
      ? ["next/dist/bin/next", "dev", "--hostname"]
      : ["vite/bin/vite.js", "--strictPort", "--host"];
  const args = [
    join(APPS, "node_modules", command[0]),
    ...command.slice(1),
    "127.0.0.1",
    "--port",
    String(port),
  ];
  const server = spawn(process.execPath, args, {
    cwd: folder,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", ...env },
    stdio: "ignore",
  });
  const exited = once(server, "exit");
  const project = new Project(folder);
  const url = `http://localhost:${port}${name === "next" ? "/wiki" : "/"}`;
  const stop = async () => {
    server.kill();
    await exited;
    await project.dispose();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  const isUp = () =>
    fetch(url.replace("localhost", "127.0.0.1")).then(
      ({ ok }) => ok,
      () => false,
    );
  await expect
    .poll(isUp, { timeout: 90_000 })
    .toBe(true)
    .catch(async (error) => {
      await stop();
      throw error;
    });
  return { project, url, stop };
}
