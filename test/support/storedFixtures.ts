/** Helpers for the stores that earlier versions wrote, which are kept in test/fixtures. */
import { createHash } from "node:crypto";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Written by version 0.1.0 (commit 4f4d2cc), with the answers that its CLI gave. */
export const RELEASED_STORE = "store-0.1.0";

export const readJsonFile = (file) => JSON.parse(readFileSync(file, "utf8"));

export function changeJsonFile(file, change) {
  writeFileSync(file, JSON.stringify(change(readJsonFile(file))));
}

/** A fixture's JSON file, with its paths turned into this project's. */
export function fixtureJson(project, fixture, name) {
  const text = readFileSync(join("test/fixtures", fixture, name), "utf8");
  const localised = text.replace(/(?<=[" ])\/(project|home)\b\/?([\w./]*)/g, (_, top, rest) =>
    JSON.stringify(join(top === "home" ? project.home : project.folder, rest)).slice(1, -1),
  );
  return JSON.parse(localised);
}

/** Puts a fixture's review of plan.md into the browser host's store, and says where its files are. */
export function installStore(project, fixture) {
  const id = createHash("sha256").update(project.path("plan.md")).digest("hex").slice(0, 16);
  const folder = join(project.home, "reviews", id);
  const [review, target] = [
    join(folder, "review.json"),
    join(project.home, "targets", `${id}.json`),
  ];
  rmSync(folder, { recursive: true, force: true });
  cpSync(join("test/fixtures", fixture, "project"), project.folder, { recursive: true });
  cpSync(join("test/fixtures", fixture, "review"), folder, { recursive: true });
  project.write(review, JSON.stringify(fixtureJson(project, fixture, "review/review.json")));
  project.write(target, JSON.stringify(fixtureJson(project, fixture, "target.json")));
  return { folder, review, target };
}

/** The keys of these objects are data, such as file names, so they cannot take a new field. */
const MAPS = ["pins", "saves", "revisions", "media", "rivals", "attributes", "files"];

/** Plays a newer version: gives every object a field `future`, which holds that object's path. */
export function withFutureFields(value, path = "") {
  if (!(value instanceof Object)) return value;
  if (Array.isArray(value))
    return value.map((item, index) => withFutureFields(item, `${path}/${item?.id ?? index}`));
  const fields = Object.entries(value).map(([key, each]) => [
    key,
    withFutureFields(each, `${path}/${key}`),
  ]);
  const isMap = MAPS.some((name) => path.endsWith(`/${name}`));
  return Object.fromEntries(isMap ? fields : [...fields, ["future", { path }]]);
}

/** The paths in all the `future` fields of a value. */
export function futureFieldsIn(value) {
  if (!(value instanceof Object)) return [];
  const { future, ...rest } = value;
  return [...(future ? [future.path] : []), ...Object.values(rest).flatMap(futureFieldsIn)];
}
