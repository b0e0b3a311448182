import type { Formats } from "../../../../src/contract/page/pageLayout";
import type { EditAction } from "../../../../src/contract/page/pageMessages";
import { isSafeLink } from "../../../../src/documents/links";
import { textOf } from "../../../../src/documents/markup";
import type { Post } from "../../channel";
import { FOLD_LABEL, TITLE } from "../../rendered/selectors";
import { reveal } from "../../scrolling/reveal";
import { blockAround } from "../../sourceMap/blocks";
import { elementOf, visibleEnds } from "../../sourceMap/text";
import {
  beside,
  isAtEdge,
  isBetweenLines,
  nearestText,
  isSameLine,
  lineOf,
  linesIn,
  pointAt,
  rangeOf,
  select,
  stretchOf,
} from "../lines";
import type { Point, Stretch } from "../lines";
import { hasContent, isAtom, SOFT_SPACE } from "../nodes";
import type { Side, Slots } from "../slots";
import { shownFor } from "../standIns";
import { deleteStretch } from "./deleting";
import { hasStyle, setStyle, styleOn, type Style } from "./formatting";
import { pastedImage, resizeImage } from "./images";
import { indent, listItemOf, outdent, toggleList } from "./lists";
import { isInText, movableAround, neighbourOf, type Drop } from "./moving";
import { firstParagraph } from "./paragraphs";
import { paste } from "./pasting";
import { removeBlock } from "./removing";
import { linkAddress } from "./typedAddress";
import { insertNodes, insertText, isPreformatted } from "./typing";

/** One key press never joins a line to these, since part of them is out of sight. */
const FOLDS = "dr-block :is(details, .tabs)";

/** Everything that a person can do in Edit mode. Each action works on the selection. */
export class Actions {
  /** Styles that were turned on or off with nothing selected. They apply to the text typed next. */
  private readonly pending = new Map<Style, boolean>();

  /**
   * Whether typing replaces text that was just deleted. If so, it stays inside a link at the link's
   * end.
   */
  private replacing = false;

  constructor(
    private readonly slots: Slots,
    private readonly post: Post,
  ) {}

  /** `block` is the one that the panel's controls are beside. */
  perform(action: EditAction, block?: Element): void {
    switch (action.name) {
      case "bold":
      case "italic":
      case "code":
        return this.toggle(action.name);
      case "link":
        return this.link(action.href);
      case "bullets":
      case "numbers":
        return this.onLines((lines) =>
          toggleList(this.slots, lines, action.name === "bullets" ? "ul" : "ol"),
        );
      case "indent":
      case "outdent":
        return this.onLines((lines) => {
          const items = lines.flatMap((line) => listItemOf(line) ?? []);
          const outermost = items.filter(
            (item) => !items.some((other) => other !== item && other.contains(item)),
          );
          for (const item of outermost)
            (action.name === "indent" ? indent : outdent)(this.slots, item);
        });
      case "deleteBlock":
        return block && this.deleteBlock(block);
      case "moveBlock":
        return block && this.step(movableAround(block), action.side);
      case "resize":
        if (!(block instanceof HTMLImageElement)) return;
        this.openAround(block);
        return resizeImage(block, action.width);
      case "image":
        return this.replaceSelection((at) =>
          insertNodes(this.slots, at, [pastedImage(action.image)]),
        );
      case "paste":
        return this.replaceSelection((at) => paste(this.slots, at, action, this.post));
    }
  }

  /** Deletes what is selected, lets `insert` add something there, and puts the caret after that. */
  replaceSelection(insert: (at: Point) => Point, range?: AbstractRange): void {
    const stretch = range ? this.onText(stretchOf(range)) : this.selection();
    if (!stretch) return;
    this.replacing ||= !rangeOf(stretch).collapsed;
    const caret = insert(deleteStretch(this.slots, stretch));
    select(caret);
    const { bottom } = rangeOf({ start: caret, end: caret }).getBoundingClientRect();
    const edge = bottom || (caret.node.parentElement?.getBoundingClientRect().bottom ?? 0);
    if (edge > innerHeight) scrollBy({ top: edge - innerHeight + 24, behavior: "instant" });
  }

  /**
   * `range` is what the browser would delete. At the edge of a line that is too much, so we decide.
   */
  erase(side: Side, range?: AbstractRange): void {
    const caret = range && this.selection()?.start;
    const [nearest] = caret
      ? beside(caret, side)
          .filter(hasContent)
          .slice(side === "before" ? -1 : 0)
      : [];
    if (caret && !nearest) {
      const { block, whole, nodes } = lineOf(caret.node);
      const neighbour = neighbourOf(
        whole ? block : (nodes.at(side === "before" ? 0 : -1) ?? block),
        side,
      );
      if (side === "before" && listItemOf(caret.node)) return this.perform({ name: "outdent" });
      if (block.matches(TITLE) || neighbour?.matches(`${TITLE}, ${FOLDS}`)) return;
      if (
        neighbour &&
        hasContent(neighbour) &&
        (isAtom(neighbour) || !neighbour.textContent.trim())
      ) {
        return this.keepingSelection(() => removeBlock(this.slots, neighbour));
      }
    }
    if (range && crossesTitle(range)) return;
    this.replaceSelection((at) => at, range);
  }

  type(text: string, range?: AbstractRange): void {
    this.replaceSelection((at) => {
      // Ignore a second space, because HTML and Markdown would collapse it.
      if (
        text === " " &&
        !isPreformatted(at) &&
        /[ \u2005]/.test(at.node.data.charAt(at.offset - 1))
      )
        return at;
      const end = insertText(this.slots, at, text, this.replacing);
      let typed = { start: { node: end.node, offset: end.offset - text.length }, end };
      if (!text.trim()) return end;
      for (const [style, on] of this.pending) typed = setStyle(this.slots, typed, style, on);
      this.pending.clear();
      return typed.end;
    }, range);
  }

  /**
   * Cleans up after an input method. The browser turns spaces beside the composed text into
   * no-break spaces, so those are turned back, unless the block had one before.
   */
  afterComposition(): void {
    const { node, offset } = this.selection()?.end ?? {};
    if (!node || offset === undefined) return;
    const { before } = this.slots.open([node]);
    if (!textOf(before).includes("\u00a0")) node.data = node.data.replaceAll("\u00a0", SOFT_SPACE);
    // The browser also makes every space of an indent visible, where they had shown as one.
    const [spaces] = /^[ \u2005]{2,}(?=\S)/.exec(node.data.slice(offset)) ?? [];
    if (spaces && !isPreformatted({ node, offset })) node.replaceData(offset, spaces.length, " ");
    select(insertText(this.slots, { node, offset }, ""));
  }

  caretMoved(): void {
    this.replacing = false;
    this.pending.clear();
  }

  tick(box: HTMLInputElement): void {
    const { checked } = box;
    this.openAround(shownFor(box));
    shownFor(box).toggleAttribute("checked", checked);
  }

  move(block: Element, { reference, side }: Drop): void {
    this.keepingSelection(() => this.slots.move(block, reference, side));
  }

  /** Moves a picture to a place in the text. */
  moveInto(dragged: Element, container: Node, offset: number): void {
    const picture = shownFor(dragged);
    if (picture.contains(container)) return;
    const at = pointAt(container, offset);
    this.slots.openLine(at.node);
    if (isSameLine(lineOf(picture), lineOf(at.node))) picture.remove();
    else removeBlock(this.slots, picture);
    select(insertNodes(this.slots, at, [picture]));
  }

  /** The block that the caret is in. */
  caretBlock(): Element | undefined {
    const node = getSelection()?.focusNode;
    const element = node instanceof Element ? node : node?.parentElement;
    return element ? blockAround(element) : undefined;
  }

  formats(): Formats | null {
    const { anchorNode, focusNode } = getSelection() ?? {};
    if (!(anchorNode instanceof Text)) return null;
    const on = (style: Style): boolean =>
      this.pending.get(style) ??
      [anchorNode, focusNode].every((node) => !(node instanceof Text) || styleOn(node, style));
    const href = styleOn(anchorNode, "link")?.getAttribute("href") ?? null;
    const list = listItemOf(anchorNode)?.parentElement?.localName;
    return {
      bold: on("bold"),
      italic: on("italic"),
      code: on("code"),
      href,
      bullets: list === "ul",
      numbers: list === "ol",
    };
  }

  private selection(): Stretch | undefined {
    const selection = getSelection();
    if (!selection?.rangeCount) return undefined;
    const { start, end } = this.onText(stretchOf(selection.getRangeAt(0)));
    // A triple click also selects up to the start of the next block, which nobody means to change.
    const spills = !isSameLine(lineOf(start.node), lineOf(end.node)) && isAtEdge(end, "before");
    const last = spills ? visibleEnds(rangeOf({ start, end }))?.last : undefined;
    return { start, end: last ? { node: last.node, offset: last.offset + 1 } : end };
  }

  private onText({ start, end }: Stretch): Stretch {
    const settle = (point: Point): Point => {
      const label = point.node.parentElement?.closest(FOLD_LABEL);
      if (!label && !isBetweenLines(point)) return point;
      label?.parentElement?.toggleAttribute("open", true);
      return nearestText(point) ?? firstParagraph(this.slots, point);
    };
    const settled = settle(start);
    return { start: settled, end: end === start ? settled : settle(end) };
  }

  private toggle(style: Style): void {
    const stretch = this.selection();
    if (!stretch) return;
    const on = !(this.pending.get(style) ?? hasStyle(stretch, style));
    if (rangeOf(stretch).collapsed) return void this.pending.set(style, on);
    const { start, end } = setStyle(this.slots, stretch, style, on);
    select(start, end);
  }

  /** Makes or changes a link. An empty address removes it. */
  private link(typed: string): void {
    const stretch = this.selection();
    if (!stretch || !isSafeLink(typed)) return;
    const existing = styleOn(stretch.start.node, "link");
    const href = typed === existing?.getAttribute("href") ? typed : linkAddress(typed);
    if (existing?.contains(stretch.end.node)) {
      this.openAround(existing);
      if (href) existing.setAttribute("href", href);
      else existing.replaceWith(...existing.childNodes);
      return select(stretch.start, stretch.end);
    }
    let words = stretch;
    if (rangeOf(stretch).collapsed) {
      const end = insertText(this.slots, stretch.start, typed);
      words = { start: { node: end.node, offset: end.offset - typed.length }, end };
    }
    select(setStyle(this.slots, words, "link", href !== "", href).end);
  }

  private deleteBlock(block: Element): void {
    removeBlock(this.slots, movableAround(block));
    const selection = getSelection();
    const caret =
      selection?.isCollapsed &&
      selection.focusNode &&
      pointAt(selection.focusNode, selection.focusOffset);
    const nearest = caret && isBetweenLines(caret) && nearestText(caret);
    if (nearest) select(nearest);
  }

  private step(block: Element, side: Side): void {
    if (isInText(block)) return this.step(movableAround(lineOf(block).block), side);
    const reference = neighbourOf(block, side);
    if (!reference || reference.matches(`summary, caption, legend, ${TITLE}`)) return;
    this.move(block, { reference, side });
    reveal(block, block);
  }

  private openAround(element: Element): void {
    if (isInText(element)) this.slots.openLine(element);
    else this.slots.open([element]);
  }

  private onLines(change: (lines: Text[]) => void): void {
    this.keepingSelection((stretch) => stretch && change(linesIn(stretch)));
  }

  private keepingSelection(change: (stretch?: Stretch) => void): void {
    const stretch = this.selection();
    change(stretch);
    if (stretch?.start.node.isConnected) select(stretch.start, stretch.end);
  }
}

function crossesTitle({ startContainer, endContainer }: AbstractRange): boolean {
  return elementOf(startContainer).closest(TITLE) !== elementOf(endContainer).closest(TITLE);
}
