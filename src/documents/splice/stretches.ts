/**
 * Cuts a long HTML file into stretches that can be parsed on their own, so that proving an edit
 * costs the same in a file of any length.
 *
 * A cut is just after a start tag, where all that the parser remembers is which plain containers
 * are open. Their start tags are the cut's lead, which puts a new parser in the same state. The
 * parser itself confirms each cut, from the one before. A file with no such place is one stretch.
 */
import { html as spec, parse, type DefaultTreeAdapterMap } from "parse5";
import type { Span } from "../../contract/places";
import type { SourceDocument } from "../document";
import { tagSet } from "../markup";
import { firstIndex, lengthOf, slice } from "../spans";
import { elementAt, lineAt, sourceTokens, type SourceToken } from "./sourceTokens";

type Child = DefaultTreeAdapterMap["childNode"];
type Element = DefaultTreeAdapterMap["element"];

/** Not a cell or a caption, which hides any formatting that was left open before its table. */
const CONTAINERS = tagSet(
  `html body main article section aside header footer nav div blockquote details figure center
  p h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table thead tbody tfoot tr`,
);
const CANDIDATE = /<(?:p|div|li|tr|dd|section|h[1-6])(?:\s[^<>]*)?>/gi;

/** Text reopens any formatting that was left open, and a form is dropped while another is open. */
const PROBE = "x<form>";

const USUAL_LENGTH = 4096;
const KEPT_STRETCHES = 64;

interface Cut {
  offset: number;
  /** Undefined at the end of the file. */
  lead?: string;
}

export interface Stretch extends Span {
  lead: string;
  /** The lead of what follows, if anything does. */
  nextLead?: string;
}

/** An element, or with no `tag`, a line. */
export type Place = Span & { tag?: string };

export function indicesOf({ start, tag }: Place, tokens: readonly SourceToken[]): Span | undefined {
  return (tag === undefined ? lineAt : elementAt)(tokens, start);
}

export class Stretches {
  private readonly cuts: Cut[] = [{ offset: 0, lead: "" }];
  private readonly parsed = new Map<string, SourceToken[]>();

  constructor(
    private readonly text: string,
    private readonly usualLength = USUAL_LENGTH,
  ) {
    // Whether a frameset replaces the body depends on all that came before it.
    if (/<frameset/i.test(text)) this.cuts.push({ offset: text.length });
  }

  /** The shortest stretch that holds a span and goes on after it. */
  around({ start, end }: Span): Stretch {
    const { cuts } = this;
    let last = cuts.at(-1) as Cut;
    while (last.lead !== undefined && last.offset <= end) cuts.push((last = this.cutAfter(last)));
    const isAfter = (offset: number): number =>
      firstIndex(cuts, (cut) => cut.offset > offset || cut.lead === undefined);
    const [from, to] = [cuts[isAfter(Math.max(0, start)) - 1], cuts[isAfter(end)]] as [Cut, Cut];
    return { start: from.offset, end: to.offset, lead: from.lead ?? "", nextLead: to.lead };
  }

  /** The tokens of the element or the line that begins a place, and a stretch that holds them all. */
  find(place: Place): { stretch: Stretch; own: SourceToken[] } | undefined {
    for (let stretch = this.around(place); ;) {
      const tokens = this.tokensOf(stretch);
      const range = indicesOf(place, tokens);
      if (!range) return undefined;
      const own = tokens.slice(range.start, range.end);
      // An element that is still open at the cut may go on after it.
      const isCutShort = own.some(({ span }) => span.end >= stretch.end);
      if (!isCutShort || stretch.nextLead === undefined) return { stretch, own };
      stretch = this.around({ start: place.start, end: stretch.end + lengthOf(stretch) });
    }
  }

  /** With the tags of its lead before them, and the end tags of what it leaves open after them. */
  tokensOf(stretch: Stretch): SourceToken[] {
    const { parsed } = this;
    const { start, end, lead } = stretch;
    const key = `${start} ${end}`;
    const tokens =
      parsed.get(key) ?? sourceTokens(lead + slice(this.text, stretch), start - lead.length);
    parsed.delete(key);
    parsed.set(key, tokens);
    if (parsed.size > KEPT_STRETCHES) parsed.delete(parsed.keys().next().value as string);
    return tokens;
  }

  private cutAfter({ offset, lead }: Cut): Cut {
    for (let length = this.usualLength; ; length = (CANDIDATE.lastIndex - offset) * 1.25) {
      CANDIDATE.lastIndex = offset + Math.ceil(length);
      if (!CANDIDATE.test(this.text)) return { offset: this.text.length };
      const next = leadAfter(lead + this.text.slice(offset, CANDIDATE.lastIndex));
      if (next !== undefined && leadAfter(next) === next)
        return { offset: CANDIDATE.lastIndex, lead: next };
    }
  }
}

const byDocument = new WeakMap<SourceDocument, Stretches>();

export function stretchesOf(document: SourceDocument): Stretches {
  const stretches = byDocument.get(document) ?? new Stretches(document.text);
  byDocument.set(document, stretches);
  return stretches;
}

/** The lead of a cut at the end of some HTML, or undefined if no cut can be made there. */
export function leadAfter(html: string): string | undefined {
  const document = parse(html + PROBE, { sourceCodeLocationInfo: true });
  const isProbeForm = ({ nodeName, sourceCodeLocation }: Child): boolean =>
    nodeName === "form" && (sourceCodeLocation?.startOffset ?? 0) > html.length;
  const isProbeText = ({ nodeName, sourceCodeLocation }: Child): boolean =>
    nodeName === "#text" && (sourceCodeLocation?.endOffset ?? 0) > html.length;
  const endsHere = (element?: Element): boolean =>
    element?.sourceCodeLocation?.startTag?.endOffset === html.length;
  const open: Element[] = [];
  // Only last children: an element that was moved out of a table has that table after it.
  for (let children = document.childNodes; !endsHere(open.at(-1));) {
    const last = children.findLast((child) => !isProbeForm(child));
    if (!last || !("tagName" in last) || !CONTAINERS.has(last.tagName)) return undefined;
    open.push(last);
    children = last.childNodes;
  }
  const inside = open.flatMap(({ childNodes }) => childNodes);
  if (!inside.some(isProbeText) || !inside.some(isProbeForm)) return undefined;
  const doctype = document.mode === spec.DOCUMENT_MODE.QUIRKS ? "" : "<!doctype html>";
  return doctype + open.map(({ tagName }) => `<${tagName}>`).join("");
}
