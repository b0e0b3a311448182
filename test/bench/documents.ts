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

  /** Serves Markdown as plain HTML that was rendered beforehand, and answers with its URL. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
  plainPage: async ({}, use) => {
    const pages = [];
    const server = createServer((request, response) => {
      response.writeHead(200, { "Content-Type": "text/html; charset=utf-8" });
      response.end(pages[request.url.slice(1)]);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    await use((text, attributes = "") => {
      pages.push(`<!doctype html><body ${attributes}>${new MarkdownIt().render(text)}`);
      return `http://127.0.0.1:${server.address().port}/${pages.length - 1}`;
    });
    server.close().closeAllConnections();
  },
});

/** Comments on the first words of prose lines that are spread evenly over the text. */
export async function commentAllOver(person, text, count) {
  const document = new MarkdownDocument(text);
  const lines = [...text.matchAll(/^[A-Z][a-z]+(?: [a-z]+){2}/gm)];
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
