/** Steps that keep every word, and change how it is written down or what kind of block holds it. */
import { listsOf, ofKind, type Block, type Passage } from "./model";
import { styleOptions, type Kind, type Style } from "./printer";
import { chooseBlock, choosePassage, excerpt, type Step } from "./step";

function restyle(name: keyof Style, onlyIn?: Kind): Step {
  return (draft) => {
    if (onlyIn && draft.kind !== onlyIn) return undefined;
    const value = draft.random.pickOther<unknown>(styleOptions[name], draft.style[name]);
    draft.style = { ...draft.style, [name]: value };
    return JSON.stringify(String(value));
  };
}

function convertParagraph(mostWords: number, convert: (passage: Passage) => Block): Step {
  return (draft) => {
    const { blocks } = draft;
    const fitting = ofKind(blocks, "paragraph").filter(({ words }) => words.length <= mostWords);
    const target = chooseBlock(draft, fitting);
    if (!target) return undefined;
    blocks[blocks.indexOf(target)] = convert({ id: target.id, words: target.words });
    return excerpt(target);
  };
}

export const formSteps: Record<string, Step> = {
  rewrap: restyle("width"),
  "change line ends": restyle("newline"),
  "re-pad tables": restyle("padTables"),
  "change bullets": restyle("bullet", "markdown"),
  "change emphasis marks": restyle("emphasis", "markdown"),
  reindent: restyle("indent", "html"),
  "change attribute quotes": restyle("attributeQuote", "html"),
  "toggle classes": restyle("classes", "html"),
  "change wrappers": restyle("wrapper", "html"),

  "paragraph to item": convertParagraph(60, (item) => ({
    kind: "list",
    numbered: false,
    items: [item],
  })),
  "paragraph to heading": convertParagraph(10, (text) => ({ kind: "heading", level: 3, ...text })),
  "paragraph to quote": convertParagraph(Infinity, (text) => ({ kind: "quote", ...text })),
  "change heading level"(draft) {
    const title = chooseBlock(draft, ofKind(draft.blocks, "heading"));
    if (!title) return undefined;
    title.level = draft.random.pickOther([2, 3, 4], title.level);
    return `${excerpt(title)} to ${title.level}`;
  },
  "swap bullets and numbers"(draft) {
    const list = chooseBlock(draft, listsOf(draft.blocks));
    if (!list) return undefined;
    list.numbered = !list.numbered;
    return excerpt(...list.items);
  },
  "change fence language"(draft) {
    const code = chooseBlock(draft, ofKind(draft.blocks, "code"));
    if (!code) return undefined;
    code.language = draft.random.pickOther(["js", "ts", "sh", "text"], code.language);
    return `${excerpt(code)} to ${code.language}`;
  },
  "tick task"(draft) {
    const items = listsOf(draft.blocks).flatMap((list) => list.items);
    const task = choosePassage(
      draft,
      items.filter(({ ticked }) => ticked === false),
    );
    if (!task) return undefined;
    task.ticked = true;
    return excerpt(task);
  },
};
