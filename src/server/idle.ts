import type { Server } from "node:net";

/** Calls `idle` once a server has had no connection for `ms`. A tab or a poll holds one open. */
export function whenIdle(server: Server, ms: number, idle: () => void): void {
  let open = 0;
  const timer = setTimeout(() => open === 0 && idle(), ms);
  server.on("connection", (socket) => {
    open++;
    socket.on("close", () => {
      open--;
      timer.refresh();
    });
  });
}
