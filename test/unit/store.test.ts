import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { reviewFile } from "../../src/store/readReview";
import { readTarget } from "../../src/store/registry";
import { ReviewStore } from "../../src/store/reviewStore";

describe("the store", () => {
  let base;
  const claim = (name) =>
    ReviewStore.claim({ target: join(base, "a.md"), store: join(base, name), hostId: name }, base);
  const comment = {
    ...{ id: "c_1", feedback: "x", draft: null, sentIn: null, removed: false, file: "a.md" },
    subject: {
      kind: "selection",
      section: "",
      anchor: { prefix: "", quote: "t", suffix: "", selector: "p" },
    },
    origin: { revision: "abc", start: 0, end: 1, precision: "exact" },
  };
  const addComment = (store) =>
    store.update((review, snapshots) => {
      review.comments.push(comment);
      snapshots.set("abc", "text");
    });

  beforeEach(() => {
    base = mkdtempSync(join(tmpdir(), "doc-review-store-"));
    process.env.DOC_REVIEW_HOME = join(base, "home");
  });
  afterEach(() => rmSync(base, { recursive: true }));

  it("loses no change when several writers share a review", async () => {
    const { folder } = await claim("one");
    const letters = [..."abcdefgh"];
    await Promise.all(
      letters.map((letter) => new ReviewStore(folder).update((review) => (review.note += letter))),
    );
    assert.deepEqual([...new ReviewStore(folder).read().note].sort(), letters);
  });

  it("keeps a snapshot for as long as a comment points into it", async () => {
    const store = await claim("one");
    await addComment(store);
    assert.equal(store.snapshot("abc"), "text");
    await store.update((review) => (review.comments = []));
    assert.deepEqual(readdirSync(join(store.folder, "snapshots")), []);
  });

  it("moves a review, whole, to the host that opens it", async () => {
    const first = await claim("one");
    await addComment(first);
    const second = await claim("two");
    assert.deepEqual(second.read().comments, [comment]);
    assert.equal(second.snapshot("abc"), "text");
    assert.equal(readTarget(join(base, "a.md")).hostId, "two");
    assert.equal(existsSync(first.folder), false);
    await assert.rejects(addComment(first), { code: "review_gone" });
  });

  for (const [code, content] of [
    ["damaged_store", '{"format":1,"comm'],
    ["newer_store", '{"format":99}'],
  ]) {
    it(`names a file that it reports as ${code}, and leaves it alone`, async () => {
      const file = reviewFile((await claim("one")).folder);
      writeFileSync(file, content);
      await assert.rejects(
        claim("two"),
        (error) => error.code === code && error.message.includes(file),
      );
      assert.equal(readFileSync(file, "utf8"), content);
    });
  }
});
