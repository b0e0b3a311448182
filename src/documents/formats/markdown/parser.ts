import MarkdownIt from "markdown-it";
import footnotes from "markdown-it-footnote";
import { singleTilde } from "./singleTilde";
import { emoji, footnoteCitation, frontMatter, maths } from "./syntax";
import { tracePositions } from "./trace";

/** GitHub's dialect. Blocks are parsed for the whole file, and inline text one block at a time. */
export const parser = new MarkdownIt({ html: true, linkify: true });

parser
  .use(footnotes)
  .use(footnoteCitation)
  .use(frontMatter)
  .use(maths)
  .use(emoji)
  .use(singleTilde)
  .use(tracePositions);
parser.core.ruler.enableOnly(["normalize", "block", "strip_references"]);
parser.inline.ruler.disable("footnote_inline");
// Joined or rewritten text would no longer be a slice of the source.
parser.inline.ruler2.disable("fragments_join");
parser.normalizeLinkText = (text) => text;
parser.linkify.set({ fuzzyLink: true });
