import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { applyChange } from "../../src/reviews/changing/applyChange";
import { ReviewService } from "../../src/reviews/reviewService";
import { locateTarget, reviewId } from "../../src/system/store/targets";

describe("a review", () => {
  let base, service;
  const path = (name) => join(base, name);
  const rename = (from, to) => {
    renameSync(path(from), path(to));
    return service.rename(path(from), path(to), [base]);
  };
  const reviewOf = (name) => service.find(reviewId(locateTarget(path(name), base))).review;
  const commentOn = async (session, file, id) => {
    const anchor = { prefix: "", quote: "Text", suffix: "", selector: "p" };
    const { revision } = session.pages.shown(path(file));
    const subject = { kind: "element", section: "", anchor };
    const pick = { revision, subject, place: { block: 0, element: 0 } };
    await applyChange(session, { type: "start", id, file: path(file), pick });
    await applyChange(session, { type: "save", id, text: `On ${file}` });
  };
  const open = (name, host = service) => host.open(path(name), [base]);
  const placesIn = ({ comments }) => comments.map(({ id, file }) => [id, file]);

  beforeEach(() => {
    base = realpathSync.native(mkdtempSync(join(tmpdir(), "doc-review-rename-")));
    process.env.DOC_REVIEW_HOME = path("home");
    service = new ReviewService("one", path("store"), "dist");
    mkdirSync(path("docs"));
    for (const name of ["docs/a.md", "docs/b.md", "docs2.md"]) writeFileSync(path(name), "Text\n");
  });
  afterEach(() => {
    for (const session of service.sessions) session.close("Done");
    rmSync(base, { recursive: true });
  });

  it("follows a renamed folder with the pages in it, and no others", async () => {
    const session = await open("docs/a.md");
    await commentOn(session, "docs/b.md", "c_1");
    await commentOn(session, "docs2.md", "c_2");
    await rename("docs", "manual");
    assert.equal(reviewOf("docs/a.md").target, path("manual/a.md"));
    assert.deepEqual(placesIn(reviewOf("manual/a.md")), [
      ["c_1", path("manual/b.md")],
      ["c_2", path("docs2.md")],
    ]);
    await rename("docs2.md", "other.md");
    assert.equal(reviewOf("manual/a.md").comments[1].file, path("other.md"));
  });

  it("joins that of the file it is renamed onto, and loses nothing when renamed back", async () => {
    for (const [id, name] of [
      ["c_1", "docs/a.md"],
      ["c_2", "docs/b.md"],
    ]) {
      const session = await open(name);
      await commentOn(session, name, id);
      await applyChange(session, { type: "note", text: id });
    }
    await rename("docs/a.md", "docs/b.md");
    await rename("docs/b.md", "docs/a.md");
    const review = reviewOf("docs/b.md");
    assert.deepEqual(placesIn(review), [
      ["c_2", path("docs/a.md")],
      ["c_1", path("docs/a.md")],
    ]);
    assert.equal(review.note, "c_2\n\nc_1");
  });

  it("that has ended does not end the one that it is renamed onto", async () => {
    await applyChange(await open("docs/a.md"), { type: "end", ended: true });
    const poll = (await open("docs/b.md")).polls.wait(300, new AbortController().signal);
    await rename("docs/a.md", "docs/b.md");
    assert.deepEqual(await poll, { status: "timeout" });
    assert.equal(reviewOf("docs/b.md").ended, false);
  });

  it("leaves its old name free for a new file", async () => {
    await commentOn(await open("docs/a.md"), "docs/a.md", "c_1");
    await rename("docs/a.md", "docs/c.md");
    writeFileSync(path("docs/a.md"), "New\n");
    assert.deepEqual((await open("docs/a.md")).review.comments, []);
    assert.equal(reviewOf("docs/c.md").comments.length, 1);
  });

  it("is open in only one of the windows that share a store", async () => {
    const first = await open("docs/a.md");
    const poll = first.polls.wait(10_000, new AbortController().signal);
    const second = await open("docs/a.md", new ReviewService("two", service.store, "dist"));
    assert.deepEqual(await poll, { status: "elsewhere" });
    assert.match(first.closedBecause, /another window/);
    second.close("Done");
  });
});
