/** Past each limit there is a refusal that names it, and what was typed before is still there. */
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join as joinPath } from "node:path";
import WebSocket from "ws";
import { expect, test, TEXT } from "./fixtures";

const feedbackOf = ({ pages }) => pages.flatMap((page) => page.comments.map((c) => c.feedback));

test("a document that grows past a limit is named, and its comments wait", async ({
  project,
  join,
}) => {
  for (const [name, tooMuch, code, limit] of [
    ["large.md", "a".repeat(20 * 2 ** 20), "too_large", "20 MB"],
    ["deep.md", "> ".repeat(60), "too_deep", "limit of 48"],
    ["deep.html", "<div>".repeat(2001), "too_deep", "limit of 2000"],
  ]) {
    project.write(name, TEXT);
    const person = await join(name);
    person.comment("Kept.");
    await person.until(() => person.view.comments[0]?.line === 1);
    project.write(name, `${TEXT}\n${tooMuch}x`);
    await person.until(() => person.view.page.problem?.includes(limit));
    const message = expect.stringContaining(limit);
    expect(await project.cli(name, "--no-open")).toMatchObject({ code, message });

    project.write(name, TEXT);
    await person.until(() => !person.view.page.problem);
    await person.send("");
    expect(feedbackOf(await project.cli("poll", name))).toEqual(["Kept."]);
  }
});

test("a change that is too large or malformed is refused, and holds up nothing", async ({
  project,
  join,
}) => {
  project.write("a.md", TEXT);
  const person = await join("a.md");
  person.client.change({ type: "note", text: "Before." });
  person.client.change({ type: "note", text: "a".repeat(4_000_001) });
  expect(person.notices).toEqual([expect.stringContaining("4 million characters")]);
  expect(person.view.note).toBe("Before.");

  person.client.change({ type: "remove", id: 7, removed: "yes" });
  await person.until(() => person.client.trouble?.includes("malformed"));
  person.comment("After.");
  await person.send("Before.");
  expect(feedbackOf(await project.cli("poll", "a.md"))).toEqual(["After."]);
});

test("a review that is full takes no more items until it is sent", async ({ project, join }) => {
  project.write("a.md", TEXT);
  const first = await join("a.md");
  first.comment("One of many.");
  await expect.poll(() => project.cli("status", "a.md")).toMatchObject({ unsent: { comments: 1 } });
  first.leave();
  await project.cli("stop");
  const reviews = joinPath(project.home, "reviews");
  const file = joinPath(reviews, readdirSync(reviews)[0], "review.json");
  const stored = JSON.parse(project.read(file));
  const comments = Array.from({ length: 2000 }, (_, n) => ({
    ...stored.comments[0],
    id: `c_${n}`,
  }));
  project.write(file, JSON.stringify({ ...stored, comments }));

  const person = await join("a.md");
  person.comment("Too many.");
  expect(person.notices).toEqual([expect.stringContaining("at most 2000")]);
  await person.send("");
  expect(new Set(feedbackOf(await project.cli("poll", "a.md")))).toEqual(new Set(["One of many."]));
  person.comment("Room again.");
  expect(person.view.comments.at(-1).feedback).toBe("Room again.");
});

test("a request that is too large is cut short, and the host goes on", async ({
  project,
  join,
}) => {
  project.write("a.md", TEXT);
  const person = await join("a.md");
  const { port, token } = project.browserHost();
  const response = await fetch(`http://127.0.0.1:${port}/api/ping?token=${token}`, {
    method: "POST",
    body: JSON.stringify({ id: "a".repeat(64 * 1024) }),
  });
  const message = expect.stringContaining("64 KB");
  expect(await response.json()).toMatchObject({ code: "too_large", message });

  const { search } = new URL((await project.cli("a.md", "--no-open")).url);
  const socket = new WebSocket(`ws://127.0.0.1:${port}/socket${search}`).on("error", () => {});
  await once(socket, "open");
  socket.send("a".repeat(16 * 2 ** 20 + 1));
  await expect.poll(() => socket.readyState).toBe(WebSocket.CLOSED);
  await person.send("Still here.");
});
