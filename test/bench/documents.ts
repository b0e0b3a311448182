import { once } from "node:events";
import { createServer } from "node:http";
import MarkdownIt from "markdown-it";
import { randomId } from "../../src/common/ids";
import { MarkdownDocument } from "../../src/documents/formats/markdown/markdownDocument";
import { visibleText } from "../../src/documents/locate";
import { test as base } from "../cli/fixtures";
import { commonMarkSpec } from "../support/corpus";
import { pickedAt } from "../support/picks";
import { launchBare } from "./bareBrowser";

export const SMALL = commonMarkSpec;
export const LARGE = commonMarkSpec.repeat(10);
export const SIZES = { "205 KB": SMALL, "2 MB": LARGE };

/** The start of the first paragraph, which is in view when the page opens. */
export const OPENING = "Markdown is a plain text format";

export const test = base.extend({
  bare: async ({ viewport }, use) => {
    const bare = await launchBare(viewport);
    await use(bare);
    await bare.close();
  },

  /** Serves HTML, and answers with its URL. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
  servedPage: async ({}, use) => {
    const pages = [];
    const server = createServer((request, response) => {
      response.writeHead(200, { "Content-Type": "text/html; charset=utf-8" });
      response.end(pages[request.url.slice(1)]);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    await use((html) => {
      pages.push(/^<!doctype/.test(html) ? html : `<!doctype html>${html}`);
      return `http://127.0.0.1:${server.address().port}/${pages.length - 1}`;
    });
    server.close().closeAllConnections();
  },

  /** Serves Markdown as plain HTML that was rendered beforehand, and answers with its URL. */
  plainPage: ({ servedPage }, use) =>
    use((text, attributes = "") =>
      servedPage(`<body ${attributes}>${new MarkdownIt().render(text)}`),
    ),
});

/** Comments on the first words of prose lines that are spread evenly over the text. */
export function commentAllOver(person, text, count) {
  return commentOnEach(person, new MarkdownDocument(text), /^[A-Z][a-z]+(?: [a-z]+){2}/gm, count);
}

/** Comments on matches of a pattern that are spread evenly over a document. */
export async function commentOnEach(person, document, pattern, count) {
  const lines = [...document.text.matchAll(pattern)];
  for (let made = 0; made < count; made++) {
    const { 0: quote, index: start } = lines[Math.floor((made * lines.length) / count)];
    const { placement } = visibleText(document, { start, end: start + quote.length });
    const pick = {
      revision: document.revision,
      subject: {
        kind: "selection",
        section: "Blocks and inlines > Precedence",
        anchor: { prefix: quote, quote, suffix: quote, selector: "p" },
      },
      place: pickedAt(document, placement),
    };
    const id = randomId("c");
    person.client.change({ type: "start", id, file: person.view.target, pick });
    person.client.change({ type: "save", id, text: "Say this in plainer words, please." });
    await person.until(() => person.isConfirmed && person.view.comments.at(-1).line);
  }
}
