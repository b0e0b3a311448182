/** For tests that make the same edit of structure in Markdown and in HTML. */
import { expect } from "./fixtures";

export const FORMATS = ["md", "html"];

export async function openForEditing(review, format, contents) {
  const panel = await review(`a.${format}`, contents[format]);
  await panel.edit();
  return panel;
}

/** Without our own marks, and without the white space between blocks. */
function bare(html) {
  return html
    .replace(/<!--.*?-->|<\/?(dr-\w+|span)\b[^>]*>| (data-dr[\w-]*|disabled)="[^"]*"/g, "")
    .replaceAll("\u2005", " ")
    .replace(
      /\s*(<\/?(?:p|h\d|[uo]l|li|blockquote|pre|table|t[rdh]|thead|tbody)\b[^>]*>)\s*/g,
      "$1",
    );
}

/** Checks the saved file for HTML, and the page for Markdown, which is not written. */
export function expectBlocks(panel, project, format, expected) {
  const read = () =>
    format === "html" ? project.read("a.html") : panel.page.locator("main").innerHTML();
  return expect.poll(async () => bare(await read()).trim()).toBe(expected);
}
