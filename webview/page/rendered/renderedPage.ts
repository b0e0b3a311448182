import Slugger from "github-slugger";
import type { PagePatch } from "../../../src/contract/page/pageMessages";
import { parseHtml } from "../parseHtml";
import { captureFolds, restoreFolds } from "../place/openFolds";
import { anchorScrolling } from "../scrolling/anchoring";
import { identity, ownUrl, servedBlocks } from "../served";
import { showAddresses } from "./addressLine";
import { fillContents } from "./contents";
import { Extras } from "./extras/extras";
import { listenToFolds } from "./folds";
import { headingText } from "./headings";
import { markJoinedParts, splitListings } from "./longListings";
import { layOutAround } from "./sections";

/** A patch that adds many blocks in one place starts new sections, to keep each one cheap. */
const MAX_SECTION_BLOCKS = 200;

/** A page that we render. It takes a new revision by replacing only the blocks that changed. */
export class RenderedPage {
  blocks = servedBlocks();
  private readonly extras = new Extras();

  constructor() {
    for (const section of document.getElementsByTagName("dr-section")) this.prepare(section);
    nameHeadings();
    listenToFolds();
    showAddresses();
    anchorScrolling();
    addEventListener("hashchange", scrollToFragment);
    // A link to the fragment that is already in the address fires no hashchange.
    addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("a")?.href === location.href)
        scrollToFragment();
    });
    if (location.hash) scrollToFragment();
  }

  /** Undefined when the page has to load again instead. */
  async fetchPatch(from: string, to: string): Promise<PagePatch | undefined> {
    const query = new URLSearchParams({ file: identity.file, from, to });
    const response = await fetch(ownUrl(`patch?${query}`)).catch(() => undefined);
    return response?.ok ? ((await response.json()) as PagePatch) : undefined;
  }

  apply(patch: PagePatch): void {
    const folds = captureFolds();
    const changed = patch.within && this.blocks[patch.within.block];
    if (changed) this.prepare(changed);
    this.arrange(
      patch.blocks.flatMap((block) =>
        typeof block === "number" ? (this.blocks[block] ?? []) : [...parseHtml(block).children],
      ),
    );
    restoreFolds(folds);
    nameHeadings();
  }

  /** Tasks can be ticked only in Edit mode. */
  setEditing(editing: boolean): void {
    for (const box of document.getElementsByTagName("input")) box.disabled = !editing;
    if (!editing) markJoinedParts();
  }

  themeChanged(): void {
    this.extras.redrawDiagrams();
  }

  private arrange(blocks: Element[]): void {
    const staying = new Set(blocks);
    for (const block of this.blocks) if (!staying.has(block)) block.remove();
    const inPlace = this.blocks.filter((block) => staying.has(block));
    const moved = new Set<Element>();
    let next = 0;
    let previous: Element | undefined;
    for (const block of blocks) {
      while (moved.has(inPlace[next] as Element)) next++;
      if (block === inPlace[next]) next++;
      else {
        moved.add(block);
        this.insert(block, previous);
      }
      previous = block;
    }
    this.blocks = blocks;
    for (const empty of document.querySelectorAll("dr-section:empty:not(:first-child)"))
      empty.remove();
  }

  private insert(block: Element, previous?: Element): void {
    const section = previous?.parentElement;
    if (!previous || !section) document.querySelector("dr-section")?.prepend(block);
    else if (previous.nextSibling || section.childElementCount < MAX_SECTION_BLOCKS)
      previous.after(block);
    else {
      const following = document.createElement("dr-section");
      following.append(block);
      section.after(following);
    }
    this.prepare(block);
  }

  /** For a section or a block whose content is new. */
  private prepare(content: Element): void {
    splitListings(content);
    const section = content.closest("dr-section");
    if (section) this.extras.watch(section);
  }
}

/** Ids depend on the headings before, so they are given here and a block's HTML stays its own. */
function nameHeadings(): void {
  const slugger = new Slugger();
  for (const heading of document.querySelectorAll("h1, h2, h3, h4, h5, h6")) {
    const id = `user-content-${slugger.slug(headingText(heading))}`;
    const isAuthors = heading.id !== "" && !heading.hasAttribute("data-dr-slug");
    if (isAuthors || heading.id === id) continue;
    heading.id = id;
    heading.toggleAttribute("data-dr-slug", true);
  }
  fillContents();
}

function scrollToFragment(): void {
  const name = new URLSearchParams(`name=${location.hash.slice(1)}`).get("name") ?? "";
  const target = [name, name.toLowerCase()]
    .map((id) => document.getElementById(`user-content-${id}`))
    .find(Boolean);
  if (!target) return;
  layOutAround(target);
  // `scrollIntoView` would also scroll the editor's frames around us.
  scrollBy({ top: target.getBoundingClientRect().top, behavior: "instant" });
}
