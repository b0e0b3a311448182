/** The exact bytes that `apply` writes for edits of structure. */
import assert from "node:assert/strict";
import { PartlySkipped } from "../../src/documents/apply/skipped";
import { MarkdownEdits } from "../../src/documents/formats/markdown/apply/markdownEdits";
import { placedUnits } from "../../src/documents/formats/markdown/apply/markdownUnits";
import { MarkdownDocument } from "../../src/documents/formats/markdown/markdownDocument";
import { htmlOf, tokensOf } from "../../src/documents/markup";
import { fragmentTokens } from "../../src/documents/splice/sourceTokens";

/** An element by its tag and number, as in `li 1`, with its place and its HTML. */
function elementIn(document, name) {
  const [tag, nth = 0] = name.split(" ");
  const all = document.parts.flatMap((_part, block) => placedUnits(document, block));
  const start = all.indexOf(all.filter(({ token }) => (token.open ?? token.atom) === tag)[nth]);
  let end = start;
  for (let depth = 0; end === start || depth > 0; end++)
    depth += Number("open" in all[end].token) - Number("close" in all[end].token);
  return { place: { ...all[start].element, tag }, tokens: tokensOf(all.slice(start, end)) };
}

const change =
  (name, ...pairs) =>
  (document) => {
    const { place, tokens } = elementIn(document, name);
    let html = tokens.map(htmlOf).join("");
    for (let at = 0; at < pairs.length; at += 2) {
      assert.notEqual(html.replace(pairs[at], pairs[at + 1]), html);
      html = html.replace(pairs[at], pairs[at + 1]);
    }
    return { from: place, to: null, before: tokens, after: fragmentTokens(html) };
  };
const remove = (name) => change(name, /^[^]*$/, "");
const beside = (document, side, name) => ({
  place: elementIn(document, name).place,
  side,
  order: 0,
});
const insert = (html, side, name) => (document) => ({
  from: null,
  to: beside(document, side, name),
  before: [],
  after: fragmentTokens(html),
});
const move = (moved, side, name) => (document) => {
  const { place, tokens } = elementIn(document, moved);
  return { from: place, to: beside(document, side, name), before: tokens, after: tokens };
};

function applied(markdown, steps) {
  const document = new MarkdownDocument(markdown);
  const edits = new MarkdownEdits(document, false);
  edits.add(steps.map((step) => step(document)));
  return edits.text;
}

const indentB = change("ul", "</li><li>b</li>", "<ul><li>b</li></ul></li>");
const TABLE = "| Key  |  Use |\n| ---- | ---: |\n| a    |    1 |\n| b    |      |\n";

const CASES = [
  [
    "joins wrapped lines to a heading",
    "# A\n\nb c\nd\n",
    [change("h1", "A", "Ab c d"), remove("p")],
    "# Ab c d\n",
  ],
  [
    "resizes a picture that has a line to itself",
    "![](i.png)\n*a*\n",
    change("p", "<img", '<img width="8"'),
    '<img width="8" src="i.png" alt=""> *a*\n',
  ],
  [
    "changes a fence's title",
    '```js title="a.js" more\nx\n```\n',
    change("pre", "a.js", "b.ts"),
    '```js title="b.ts" more\nx\n```\n',
  ],
  [
    "changes a list in front matter",
    "---\ntags:\n  - a\n---\n",
    change("td", "- a", "- b"),
    "---\ntags:\n  - b\n---\n",
  ],
  [
    "moves a key of front matter",
    '---\ntitle: "A"\n# why\ntags:\n  - a\nend:\n---\n',
    move("tr 2", "before", "tr"),
    '---\ntags:\n  - a\ntitle: "A"\n# why\nend:\n---\n',
  ],
  [
    "deletes keys of front matter",
    "---\na: 1\nb:\n  c: 2\nd: 3\ne: 4\n---\n",
    [remove("tr 1"), remove("tr 3")],
    "---\na: 1\nd: 3\n---\n",
  ],
  ...[
    ["::: tip A\nb\n:::\n", "::: tip A\nx\n\nb\n:::\n"],
    ["::: tip A\n\nb\n:::\n", "::: tip A\n\nx\n\nb\n:::\n"],
    ["> [!NOTE]\n> b\n", "> [!NOTE]\n> x\n>\n> b\n"],
    ['!!! note "A"\n    b\n', '!!! note "A"\n    x\n\n    b\n'],
  ].map(([before, after]) => [
    `follows a title as the file does in ${JSON.stringify(before)}`,
    before,
    insert("<p>x</p>", "before", "p 1"),
    after,
  ]),
  ["indents with the list's marker", "* a\n* b\n* c\n", indentB, "* a\n  * b\n* c\n"],
  [
    "indents as far as the file does",
    "- a\n- b\n\nOr\n\n- x\n    - y\n",
    indentB,
    "- a\n    - b\n\nOr\n\n- x\n    - y\n",
  ],
  [
    "indents with a tab where the file does",
    "- a\n- b\n\nOr\n\n- x\n\t- y\n",
    indentB,
    "- a\n\t- b\n\nOr\n\n- x\n\t- y\n",
  ],
  ["indents in a quote", "> - a\n> - b\n", indentB, "> - a\n>   - b\n"],
  [
    "indents all of an item",
    "1. a\n\n2. b\n   c\n\n   ```\n   x\n\n   ```\n\n3. d\n",
    change("ol", /<\/li>(<li>.*?<\/li>)/s, "<ol>$1</ol></li>"),
    "1. a\n\n   1. b\n      c\n\n      ```\n      x\n\n      ```\n\n2. d\n",
  ],
  [
    "outdents",
    "1) a\n   - b\n   - c\n2) d\n",
    change("ol", "<ul><li>b</li>", "</li><li>b<ul>"),
    "1) a\n2) b\n   - c\n3) d\n",
  ],
  ["numbers a new item", "3. a\n4. b\n", insert("<li>x</li>", "after", "li"), "3. a\n4. x\n5. b\n"],
  [
    "keeps numbers that are all the same",
    "1. a\n1. b\n",
    insert("<li>x</li>", "after", "li"),
    "1. a\n1. x\n1. b\n",
  ],
  [
    "makes room for a longer number",
    "8. a\n9. b\n   c\n",
    insert("<li>x</li>", "before", "li"),
    "8. x\n9. a\n10. b\n    c\n",
  ],
  ["numbers after a deletion", "1. a\n2. b\n3. c\n", remove("li"), "1. b\n2. c\n"],
  [
    "numbers after a move",
    "1. a\n2. b  \n3. c\n",
    move("li 1", "before", "li"),
    "1. b  \n2. a\n3. c\n",
  ],
  [
    "spaces a new item as the others",
    "- a\n\n- b\n",
    insert("<li><p>x</p></li>", "after", "li"),
    "- a\n\n- x\n\n- b\n",
  ],
  [
    "makes a paragraph an item",
    "One _a_\ntwo\n\n# H\n\n+ x\n",
    change("p", /<p>(.*)<\/p>/s, "<ul><li>$1</li></ul>"),
    "+ One _a_\n  two\n\n# H\n\n+ x\n",
  ],
  [
    "joins a new item to the list above",
    "1. a\n2. b\n\nc\n",
    change("p", /.*/, "<ol><li>c</li></ol>"),
    "1. a\n2. b\n3. c\n",
  ],
  [
    "fences indented code that a new list would swallow",
    "a\n\n    x\n",
    change("p", /.*/, "<ul><li>a</li></ul>"),
    "- a\n\n```\nx\n```\n",
  ],
  [
    "makes an item a paragraph",
    "- a\n- b\n  c\n- d\n",
    change("ul", /<li>(b\s+c)<\/li>/, "</ul><p>$1</p><ul>"),
    "- a\n\nb\nc\n\n- d\n",
  ],
  [
    "changes a list's kind",
    "- a\n  - x\n- b\n",
    change("ul", /^<ul>(.*)<\/ul>$/s, "<ol>$1</ol>"),
    "1. a\n   - x\n2. b\n",
  ],
  [
    "splits inside a link and emphasis",
    "__a [b c][r]__\n\n[r]: x\n",
    change("p", "b c", 'b</a></strong></p><p><strong><a href="x">c'),
    "__a [b][r]__\n\n__[c][r]__\n\n[r]: x\n",
  ],
  ["escapes what a split puts first", "a - b\n", change("p", "a ", "a</p><p>"), "a\n\n\\- b\n"],
  [
    "joins, and keeps the spelling",
    "a\n\n_b_ &amp;\n<http://c.org>\n",
    [change("p", "a", 'a <em>b</em> &amp; <a href="http://c.org">http://c.org</a>'), remove("p 1")],
    "a _b_ &amp;\n<http://c.org>\n",
  ],
  [
    "fills an empty cell",
    TABLE,
    change("td 3", "></td>", ">22</td>"),
    TABLE.replace("|      |", "|   22 |"),
  ],
  ["keeps a column's width", TABLE, change("td", ">a<", ">abc<"), TABLE.replace("a   ", "abc ")],
  [
    "breaks a line in a cell",
    "a|b\n-|-\nc|d\n",
    change("td", "c<", "c<br>e<"),
    "a|b\n-|-\nc<br>e|d\n",
  ],
  [
    "empties a cell at the edge",
    "a | b\n--|--\nc | d\n",
    change("td", ">c<", "><"),
    "a | b\n--|--\n|  | d\n",
  ],
  [
    "fills a cell that its row lacks",
    "| a | b |\n|-|-|\n| c |\n",
    change("td 1", "></", ">d</"),
    "| a | b |\n|-|-|\n| c | d |\n",
  ],
  [
    "moves a row",
    TABLE,
    move("tr 2", "before", "tr 1"),
    "| Key  |  Use |\n| ---- | ---: |\n| b    |      |\n| a    |    1 |\n",
  ],
  [
    "adds a row",
    TABLE,
    insert("<tr><td>c</td><td>3</td></tr>", "after", "tr 2"),
    `${TABLE}| c    |    3 |\n`,
  ],
  [
    "moves a fence below a quote",
    "~~~js\nx\n~~~\n\n> q\n",
    move("pre", "after", "blockquote"),
    "> q\n\n~~~js\nx\n~~~\n",
  ],
  [
    "moves a fence into a quote",
    "```\nx\n\ny\n```\n\n> q\n",
    move("pre", "after", "p"),
    "> q\n>\n> ```\n> x\n>\n> y\n> ```\n",
  ],
  [
    "moves past a link definition",
    "a\n\n[r]: x\n\nb\n\nc\n",
    move("p", "after", "p 1"),
    "[r]: x\n\nb\n\na\n\nc\n",
  ],
  [
    "moves a paragraph that cites a footnote",
    "a[^x]\n\nb[^y]\n\n[^x]: X\n[^y]: Y\n",
    move("p 1", "before", "p"),
    "b[^y]\n\na[^x]\n\n[^x]: X\n[^y]: Y\n",
  ],
  [
    "splits a footnote",
    "a[^x]\n\n[^x]: X Y\n",
    change("p 1", "X ", "X</p><p>"),
    "a[^x]\n\n[^x]: X\n\n    Y\n",
  ],
  [
    "splits in a callout",
    "> [!NOTE]\n> a b\n",
    change("p 1", "a ", "a</p><p>"),
    "> [!NOTE]\n> a\n>\n> b\n",
  ],
  [
    "makes a list in an admonition",
    "!!! tip\n    a\n",
    change("p 1", /.*/, "<ul><li>a</li></ul>"),
    "!!! tip\n\n    - a\n",
  ],
  [
    "changes an address, and keeps the title",
    "[a](x 't')\n",
    change("p", '"x"', '"y z"'),
    "[a](<y z> 't')\n",
  ],
  [
    "changes a definition that one link uses",
    "[a][R]\n\n[r]: x 't'\n",
    change("p", '"x"', '"y"'),
    "[a][R]\n\n[r]: y 't'\n",
  ],
  [
    "leaves a definition that others use",
    "[a] [b][a]\n\n[a]: x\n",
    change("p", '"x"', '"y"'),
    "[a](y) [b][a]\n\n[a]: x\n",
  ],
  [
    "changes an address in HTML",
    "A <a href='x' target=_top>b</a>\n",
    change("p", '"x"', '"y"'),
    'A <a href="y" target=_top>b</a>\n',
  ],
  [
    "links a file by its name",
    "See\n",
    change("p", "See", 'See <a href="a.md">a.md</a>'),
    "See [a.md](a.md)\n",
  ],
  ["ticks", "- [ ] a\n- [X] b\n", change("li", "<input", "<input checked"), "- [x] a\n- [X] b\n"],
  ["emphasises as the file does", "a b _c_\n", change("p", "a", "<em>a</em>"), "_a_ b _c_\n"],
  ["makes part of some code bold", "`a b`\n", change("p", "b", "<b>b</b>"), "`a `**`b`**\n"],
  [
    "resizes a picture",
    "![a](i.png)\n",
    change("p", "<img", '<img width="80"'),
    '<img width="80" src="i.png" alt="a">\n',
  ],
  [
    "changes a tag whose source is shown",
    "A <img src=i.png name=n> <a href=x name=m>b</a>\n",
    change("p", "<img", '<img width="80"', '"x"', '"y"'),
    'A <img src=i.png name=n width="80"> <a href="y" name=m>b</a>\n',
  ],
  [
    "resizes a picture in HTML",
    "A <img src=i.png width=9 />\n",
    change("p", '"9"', '"80"'),
    'A <img src=i.png width="80" />\n',
  ],
  [
    "adds an item to a list in HTML",
    "<ul>\n  <li>a</li>\n</ul>\n",
    insert("<li>b &lt;</li>", "after", "li"),
    "<ul>\n  <li>a</li>\n  <li>b &lt;</li>\n</ul>\n",
  ],
  [
    "adds a line to indented code",
    "a\n\n    x\n",
    change("pre", "x", "x\n  y"),
    "a\n\n    x\n      y\n",
  ],
  [
    "writes what was pasted",
    "a\n",
    insert(
      '<h2>T</h2><ol><li>b<ul><li>c</li></ul></li></ol><pre><code data-language="md">```\n</code></pre><blockquote><p>q</p><p>r</p></blockquote><table><tr><td>k</td></tr><tr><td>long|</td></tr></table><hr>',
      "after",
      "p",
    ),
    "a\n\n## T\n\n1. b\n   - c\n\n````md\n```\n````\n\n> q\n>\n> r\n\n| k      |\n| ------ |\n| long\\| |\n\n---\n",
  ],
  [
    "keeps the indent of what a component holds",
    "<Grid>\n  <Card>\n    a\n  </Card>\n</Grid>\n",
    insert("<p>b</p>", "after", "p 2"),
    "<Grid>\n  <Card>\n    a\n\n    b\n  </Card>\n</Grid>\n",
  ],
  [
    "puts a picture in highlighted text",
    "a ==b c== d\n",
    change("p", "<mark>", '<mark><img src="i.png" alt="">'),
    "a ==![](i.png)b c== d\n",
  ],
  ["empties a component", "<Card>\n  a\n</Card>\n", remove("p 1"), "<Card>\n</Card>\n"],
  [
    "keeps a component on one line while it has one paragraph",
    '<TabItem label="T">a</TabItem>\n',
    change("details", "<p>a", "<p>b", ">T", ">U"),
    '<TabItem label="U">b</TabItem>\n',
  ],
  [
    "opens up a component of one line for a second paragraph",
    '<Tabs>\n  <TabItem label="T">a</TabItem>\n</Tabs>\n',
    insert("<p>b</p>", "before", "p"),
    '<Tabs>\n  <TabItem label="T">\n    b\n\n    a\n  </TabItem>\n</Tabs>\n',
  ],
  [
    "deletes the tab that is open",
    '=== "A"\n\n    a\n\n=== "B"\n\n    b\n',
    remove("details"),
    '=== "B"\n\n    b\n',
  ],
];

describe("apply, for the structure of Markdown,", () => {
  for (const [name, markdown, steps, expected] of CASES) {
    it(name, () => {
      const saved = [
        (text) => text,
        (text) => text.replaceAll("\n", "\r\n"),
        (text) => text.replace(/\n$/, ""),
      ];
      for (const as of saved) assert.equal(applied(as(markdown), [steps].flat()), as(expected));
    });
  }

  it("skips the deletion of a table's header, and says why", () =>
    assert.throws(() => applied(TABLE, [remove("thead")]), /header row/));

  it("writes the rest of a paragraph in which one change must be skipped", () => {
    const then = new MarkdownDocument("It is low risk. We start in May.\n");
    const now = new MarkdownDocument("It is some risk. We start in May.\n");
    const edits = new MarkdownEdits(now, false);
    const edit = change("p", "low", "high", "May", "June")(then);
    const isNamed = (error) =>
      error instanceof PartlySkipped && error.message.includes("is high risk");
    assert.throws(() => edits.add([{ ...edit, from: elementIn(now, "p").place }]), isNamed);
    assert.equal(edits.text, "It is some risk. We start in June.\n");
  });

  it("writes the words beside an address that cannot be unlinked", () => {
    const document = new MarkdownDocument("See https://a.org now.\n");
    const edits = new MarkdownEdits(document, false);
    const before = fragmentTokens('<p>See <a href="https://a.org">https://a.org</a> now.</p>');
    const after = fragmentTokens("<p>See https://a.org today.</p>");
    const from = elementIn(document, "p").place;
    assert.throws(() => edits.add([{ from, to: null, before, after }]), /unlinks an address/);
    assert.equal(edits.text, "See https://a.org today.\n");
  });
});
