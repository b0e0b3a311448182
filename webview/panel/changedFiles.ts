/** The other files of a round that have changed, under the Changes bar. */
import type { ChangeInWords } from "../../src/contract/page/pageMessages";
import type { ChangedFile } from "../../src/contract/panel/panelMessages";
import { button, element, plural } from "./dom";
import type { Item } from "./keyedList";

export function changedFileItem(changed: ChangedFile, open: (changed: ChangedFile) => void): Item {
  return {
    key: changed.file,
    data: changed,
    render: () => element("li", {}, ...contentOf(changed, open)),
  };
}

function contentOf(changed: ChangedFile, open: (changed: ChangedFile) => void): (Node | string)[] {
  const { name, url, count, changes } = changed;
  const amount = element(
    "span",
    { class: "hint" },
    typeof count === "number" ? plural(count, "change") : count,
  );
  if (url) return [button("link", () => open(changed), name), " ", amount];
  if (changes.length === 0) return [name, " ", amount];
  const rest =
    typeof count === "number" && count > changes.length && `and ${count - changes.length} more`;
  const summary = element("summary", {}, name, " ", amount);
  return [element("details", {}, summary, ...changes.map(inWords), rest && element("p", {}, rest))];
}

function inWords({ label, before, after }: ChangeInWords): HTMLElement {
  const [gone, come] = [before && element("del", {}, before), after && element("ins", {}, after)];
  return element("p", { class: "change" }, label && `${label} `, gone, gone && come && " → ", come);
}
