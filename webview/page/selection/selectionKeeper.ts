import type {
  Followed,
  KeptSelection,
  PagePatch,
  Spot,
} from "../../../src/contract/page/pageMessages";
import type { ElementAddress } from "../../../src/contract/places";
import { slotAround } from "../editing/slot";
import type { Slots } from "../editing/slots";
import { identity, ownUrl } from "../served";
import type { Picker } from "./picker";
import { pointOf, spotAt } from "./spots";

/** Keeps the caret and the selection in place while the page is rebuilt or reloaded. */
export class SelectionKeeper {
  /**
   * Where the host says that each element is in the new revision, by its address in the old one.
   */
  private readonly followed = new Map<string, Followed | null>();

  /** `beforeReload` is the selection that the page had before it was reloaded. */
  constructor(
    private readonly picker: Picker,
    private beforeReload?: KeptSelection | null,
  ) {}

  capture(): KeptSelection | null {
    // The page may reload again before that selection was restored, so pass it on unchanged.
    if (this.beforeReload) return this.beforeReload;
    const selection = getSelection();
    const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0 } = selection ?? {};
    if (!selection || !anchorNode || !focusNode || !document.body.contains(focusNode)) return null;
    const addresses = this.picker.addresses();
    return {
      revision: this.picker.revision,
      focus: spotAt(focusNode, focusOffset, addresses),
      anchor: selection.isCollapsed ? null : spotAt(anchorNode, anchorOffset, addresses),
      isBackward:
        selection.getRangeAt(0).startContainer !== anchorNode ||
        selection.getRangeAt(0).startOffset !== anchorOffset,
    };
  }

  /** Asks the host where the selection's blocks are in the revision that is about to be shown. */
  async prepare(revision: string, patch?: PagePatch): Promise<void> {
    const kept = this.capture();
    this.followed.clear();
    for (const address of kept ? this.unresolved(kept, revision, patch) : []) {
      const query = new URLSearchParams({
        ...{ file: identity.file, from: kept?.revision ?? "", to: revision },
        ...{ block: `${address.block}`, element: `${address.element}` },
      });
      const response = await fetch(ownUrl(`follow?${query}`)).catch(() => undefined);
      const found = response?.ok ? ((await response.json()) as Followed | null) : null;
      this.followed.set(JSON.stringify(address), found);
    }
  }

  /** False if the selection has moved to another block since `prepare`. */
  isPrepared(patch: PagePatch): boolean {
    const kept = this.capture();
    return !kept || this.unresolved(kept, patch.revision, patch).length === 0;
  }

  /**
   * Rebuilds the page and then restores the selection. `unedit` takes the edits off the page and
   * applies `patch`, and `edit` makes the edits again.
   */
  across(
    { unedit, edit }: { unedit: () => void; edit: () => void },
    { slots, editing, patch }: { slots: Slots; editing: boolean; patch?: PagePatch },
  ): void {
    const live = getSelection();
    const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0 } = live ?? {};
    const isPlain = (node?: Node | null): node is Node =>
      Boolean(node?.isConnected && !slotAround(node));
    const wasPlain = !this.beforeReload && isPlain(anchorNode) && isPlain(focusNode);
    const kept = this.capture();
    this.beforeReload = null;
    unedit();
    const addresses = this.picker.addresses();
    const isNewRevision = kept?.revision !== this.picker.revision;
    const ends = [kept?.anchor, kept?.focus].flatMap((spot) => {
      if (!spot) return [];
      const now = spot.home && (isNewRevision ? this.follow(spot.home.address, patch) : spot.home);
      const home = now
        ? addresses.element(now.address)
        : (document.querySelector(spot.selector) ?? undefined);
      return { spot, home, side: now?.side ?? spot.home?.side };
    });
    edit();

    if (wasPlain && isPlain(anchorNode) && isPlain(focusNode)) {
      if (live?.anchorNode !== anchorNode || live.focusNode !== focusNode)
        live?.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
      return;
    }
    const isTyping = editing && ends.length === 1;
    const points = ends.map(({ spot, home, side }, index) => {
      const isStart = ends.length === 2 && (index === 0) !== kept?.isBackward;
      const sticksTo = isStart ? "behind" : "ahead";
      return pointOf(spot, { slots, home, side, isTyping, isNewRevision, sticksTo });
    });
    const [anchor, focus] = [points[0], points.at(-1)];
    if (anchor && focus)
      live?.setBaseAndExtent(anchor.node, anchor.offset, focus.node, focus.offset);
  }

  private unresolved(kept: KeptSelection, revision: string, patch?: PagePatch): ElementAddress[] {
    const spots: (Spot | null)[] = kept.revision === revision ? [] : [kept.anchor, kept.focus];
    return spots
      .flatMap((spot) => spot?.home?.address ?? [])
      .filter((address) => this.follow(address, patch) === undefined);
  }

  private follow(address: ElementAddress, patch?: PagePatch): Followed | null | undefined {
    const block = patch?.blocks.indexOf(address.block) ?? -1;
    return block < 0 || patch?.within?.block === address.block
      ? this.followed.get(JSON.stringify(address))
      : { address: { ...address, block } };
  }
}
