import assert from "node:assert/strict";
import { stepEdit } from "../../src/feedback/undoStep";

const item = (text, attributes = {}) => [{ open: "li", attributes }, { text }, { close: "li" }];
const editTo = (after) => ({ id: "e", from: "p", to: null, before: item("One"), after });

describe("undoing the first step of an edit", () => {
  const left = editTo(item("One more"));

  it("leaves no edit, though another writer's class has stayed on its text", () => {
    assert.equal(stepEdit(left, null, editTo(item("One more", { class: "theirs" }))), null);
  });

  it("keeps what was typed in another tab since", () => {
    assert.deepEqual(stepEdit(left, null, editTo(item("A One more"))), editTo(item("A One")));
  });
});
