import { randomId } from "../../../src/common/ids";
import type { Edit } from "../../../src/contract/edits";
import type { ElementAddress, Pick } from "../../../src/contract/places";
import type { Token } from "../../../src/documents/markup";
import { descendants, isAtom, noteIfEmpty, siblingsFrom } from "./nodes";
import { conceal, copyOf } from "./standIns";

/**
 * A place in the unedited page. `pick` describes it, and is left out if the host knows it already.
 */
export interface PagePin {
  id: string;
  pick?: Pick;
}

const byMarker = new WeakMap<Node, Slot>();

export function slotOfMarker(node: Node): Slot | undefined {
  return byMarker.get(node);
}

export function slotAround(node: Node): Slot | undefined {
  for (let level: Node | null = node; level; level = level.parentNode) {
    for (let earlier = level.previousSibling; earlier; earlier = earlier.previousSibling) {
      const slot = byMarker.get(earlier);
      if (slot?.start === earlier) return slot;
      if (slot) break;
    }
  }
  return undefined;
}

/**
 * The part of the page that one edit owns, marked by a comment node at each end. An action may
 * change anything between them, and the edit is the difference from what was there at first. Slots
 * never nest.
 */
export class Slot {
  id = randomId("e");
  group = randomId("g");
  /** Whether its edit has been sent to the agent. Changing it again starts a new edit on top. */
  sent = false;
  /** The place whose content it replaces. Null for new content. */
  pin: PagePin | null = null;
  /** That place's address in the unedited page, if it has a source. */
  address?: ElementAddress;
  /** For new text that was sent but is not in the file yet: where it was inserted. */
  sentTo?: Edit["sentTo"];
  /**
   * Where it really belongs, while that neighbour is missing and it is shown beside another block.
   */
  keptPlace?: Edit["to"];
  before: Token[] = [];
  /** Its content after the person's last action. Any difference from this was made by a script. */
  latest: Token[] = [];
  /** The edit as the panel knows it. */
  reported?: Edit;

  /** Marks where the content was at first. It stays behind when the content is moved. */
  readonly home = this.marker();
  readonly start = this.marker();
  readonly end = this.marker();
  private readonly origin = new Comment("doc-review");
  private concealed?: { html: string; reveals: (() => void)[] };
  private readonly restorers: (() => void)[] = [];

  /** With no nodes, the slot is for new content, and the caller must put it on the page. */
  constructor(readonly originals: readonly ChildNode[] = []) {
    for (const node of [...descendants(originals)].reverse()) {
      if (node instanceof Element) noteIfEmpty(node);
      this.restorers.push(restorerOf(node));
    }
    originals[0]?.before(this.origin, this.home, this.start);
    originals.at(-1)?.after(this.end);
  }

  /**
   * Hides the original nodes, which belong to the app's framework, and holds copies of them
   * instead.
   */
  standIn(): void {
    const elements = this.originals.filter((node) => node instanceof Element);
    this.origin.after(this.home, this.start, ...elements.map(copyOf), this.end);
    for (const node of descendants(this.nodes)) if (node instanceof Element) noteIfEmpty(node);
    this.concealed = { html: this.originalHtml, reveals: elements.map(conceal) };
  }

  /** Whether a script has redrawn this part of the page, or changed the hidden originals. */
  get isOutdated(): boolean {
    if (!this.start.isConnected) return true;
    if (!this.concealed) return false;
    return (
      this.originals.some((node) => !node.isConnected) || this.concealed.html !== this.originalHtml
    );
  }

  private get originalHtml(): string {
    return this.originals.map((node) => (node as Element).outerHTML).join();
  }

  /** Whether the content is new or has been moved, and so is not at `home`. */
  get displaced(): boolean {
    return this.home.nextSibling !== this.start;
  }

  get nodes(): ChildNode[] {
    return siblingsFrom(this.start.nextSibling, this.end);
  }

  moveTo(reference: ChildNode, side: "before" | "after"): void {
    this.keptPlace = undefined;
    reference[side](this.start, ...this.nodes, this.end);
  }

  fill(nodes: Node[]): void {
    for (const node of this.nodes) node.remove();
    this.end.before(...nodes);
  }

  removeMarkers(): void {
    for (const marker of [this.home, this.start, this.end]) marker.remove();
  }

  /** Puts back the original node objects. Slots must be reverted newest first. */
  revert(): void {
    if (this.start.parentNode && this.start.parentNode === this.end.parentNode) this.fill([]);
    this.removeMarkers();
    for (const reveal of this.concealed?.reveals ?? []) reveal();
    if (this.concealed) this.origin.remove();
    if (!this.origin.isConnected) return;
    for (const restore of this.restorers) restore();
    this.origin.replaceWith(...this.originals);
  }

  private marker(): Comment {
    const marker = new Comment("doc-review");
    byMarker.set(marker, this);
    return marker;
  }
}

function restorerOf(node: Node): () => void {
  if (!(node instanceof Element)) {
    const { nodeValue } = node;
    return () => (node.nodeValue = nodeValue);
  }
  const children = isAtom(node) ? undefined : [...node.childNodes];
  // Restore only the attributes that editing can change. The page's scripts own the others.
  const attributes = [
    "href",
    "width",
    "height",
    "checked",
    ...(node instanceof HTMLImageElement ? ["style"] : []),
  ].map((name) => [name, node.getAttribute(name)] as const);
  return () => {
    if (children) node.replaceChildren(...children);
    for (const [name, value] of attributes) {
      if (value === null) node.removeAttribute(name);
      else if (value !== node.getAttribute(name)) node.setAttribute(name, value);
    }
    if (node instanceof HTMLInputElement) node.checked = node.defaultChecked;
  };
}
