import type { Edit } from "../../contract/edits";
import type { Landing } from "../../contract/panel/landings";
import type { Span } from "../../contract/places";
import type { EditSplice, StoredEdit, StoredReview } from "../../contract/stored/storedReview";
import type { SourceDocument } from "../../documents/document";
import { lookAlike, tokensOf, unitsOf, type Token, type Unit } from "../../documents/markup";
import { inFormatOf, readAlike } from "../../documents/matching/merging/merge";
import { contains, hullOf } from "../../documents/spans";
import { rewrite, unitsIn } from "../../documents/splice/fragments";
import type { Layers } from "../../documents/splice/layers";
import { destinationKey, project, type Projection } from "../../documents/splice/project";
import { asSplice, sitesOf, spliced } from "../../documents/splice/sites";
import { inOrderApart } from "../../documents/splice/splice";
import { styleOf, type FileStyle } from "../../documents/splice/spliceWriter";
import { withImagePaths } from "../../feedback/editList";
import { assetPath } from "../../targets/file/sourceFile";
import { destinationAt, destinationOf, type Destination } from "../places/destinations";
import type { Tracker } from "../places/tracker";

export interface PlanContext {
  pins: StoredReview["pins"];
  tracker: Tracker;
  canEncode: (character: string) => boolean;
}

/**
 * Compares the unsent edits of an HTML file with what one text of that file has of them. It says
 * whether each is saved, and works out the next save.
 */
export class SavePlan {
  private readonly edits: StoredEdit[];
  private readonly style: FileStyle;
  private projected?: Projection;

  constructor(
    readonly base: SourceDocument,
    readonly layers: Layers,
    edits: readonly StoredEdit[],
    private readonly context: PlanContext,
  ) {
    this.edits = edits.filter(
      (edit) => !edit.sentIn && edit.overtaken === undefined && !edit.adrift && !this.rivalOf(edit),
    );
    this.style = styleOf(base.text, context.canEncode);
  }

  /**
   * If someone else has rewritten the text that an edit inserted, the blocks that they made of it.
   */
  rivalOf({ id, from }: Edit): Span | undefined {
    return from === null ? this.layers.rivals[id] : undefined;
  }

  /** Whoever wrote the file last had this edit, and left its words alone. */
  isAgreed({ id }: Edit): boolean {
    const own = splicesOf(id, this.layers.splices);
    return own.length > 0 && !own.some(({ disputed }) => disputed);
  }

  /**
   * Where a new or moved block goes. Its place in the file wins, unless the person has moved it
   * again since.
   */
  destination(edit: Edit): Destination | undefined {
    const named = destinationOf(edit, this.base, this.context);
    const inFile = splicesOf(edit.id, this.layers.splices).find(
      ({ start, end, beside }) => start === end && beside === destinationKey(edit),
    );
    if (!inFile || !edit.to) return named;
    const edge = named?.span[named.side === "after" ? "end" : "start"] ?? NaN;
    const between = this.base.text.slice(
      Math.min(edge, inFile.start),
      Math.max(edge, inFile.start),
    );
    return named && !between.trim() ? named : (destinationAt(this.base, inFile.start) ?? named);
  }

  /** An edit's result with the classes and other attributes that others have given it in the file. */
  restyled(edit: Edit): Token[] | undefined {
    const own = splicesOf(edit.id, this.layers.splices);
    if (!own.some(({ restyled }) => restyled)) return undefined;
    const formatted = unitsIn(own.map(({ text }) => text).join(""));
    const wanted = unitsOf(withImagePaths(edit, assetPath).after);
    if (!readAlike(formatted, wanted) || lookAlike(tokensOf(formatted), tokensOf(wanted)))
      return undefined;
    const tags = formatted.filter(({ token }) => "attributes" in token);
    return edit.after.map((token) => {
      const theirs = "attributes" in token ? tags.shift()?.token : undefined;
      if (!theirs || !("attributes" in theirs) || !("attributes" in token)) return token;
      const { src } = token.attributes;
      return { ...token, attributes: { ...theirs.attributes, ...(src && { src }) } };
    });
  }

  landing(edit: StoredEdit, splices = this.layers.splices): Landing {
    if (!this.edits.some(({ id }) => id === edit.id)) return "stale";
    const refusal = this.projection.refused.get(edit.id);
    if (refusal) return refusal;
    const [wanted = [], found = []] = [this.projection.splices, splices].map((all) =>
      splicesOf(edit.id, all),
    );
    const isSaved =
      this.readAlike(edit, wanted, found) || this.readAlikeAmongOthers(wanted, found, splices);
    return isSaved ? "saved" : "missing";
  }

  /**
   * Whether each edit is saved in a file that has these splices. The key is the edit as JSON, so a
   * changed edit has no entry.
   */
  landings(splices: EditSplice[]): Map<string, Landing> {
    return new Map(this.edits.map((edit) => [JSON.stringify(edit), this.landing(edit, splices)]));
  }

  /**
   * The file after saving the edits that the person `acted` on. Other edits stay as the file has
   * them, or stay out of it.
   */
  saving(acted: ReadonlySet<string>): { layers: Layers; withheld: EditSplice[] } {
    const groups = new Set(this.edits.filter(({ id }) => acted.has(id)).map(({ group }) => group));
    const isWritten = ({ edit, group }: EditSplice): boolean =>
      acted.has(edit) || groups.has(group);
    const kept = this.layers.splices.filter(
      (splice) =>
        !acted.has(splice.edit) &&
        !this.edits.some(({ id, group }) => id === splice.edit && groups.has(group)),
    );
    const isPresent = ({ id, group }: Edit): boolean =>
      groups.has(group) || kept.some(({ edit }) => edit === id);
    const present = this.edits.filter(isPresent);
    // Edits that can be written together may not work without each other, so a subset is checked
    // again.
    const proven = present.length === this.edits.length ? this.projection : this.project(present);
    const written = this.inTheirFormat(proven.splices.filter(isWritten));
    const rank = (splice: EditSplice): number =>
      proven.splices.findIndex(({ edit, start }) => edit === splice.edit && start >= splice.start);
    const splices = inOrderApart([...kept, ...written].sort((a, b) => rank(a) - rank(b)));
    const withheld = this.projection.splices.filter(
      ({ edit }) => splicesOf(edit, splices).length === 0,
    );
    return { layers: { ...this.layers, splices }, withheld };
  }

  private get projection(): Projection {
    return (this.projected ??= this.project(this.edits));
  }

  private project(edits: readonly Edit[]): Projection {
    const { base, style } = this;
    const { pins, tracker } = this.context;
    const { revision } = base;
    return project(
      base,
      edits.map((edit) => withImagePaths(edit, assetPath)),
      {
        style,
        isAgreed: (edit) => this.isAgreed(edit),
        pin: (id) => {
          const pin = pins[id];
          if (!pin?.origin) return null;
          const { origin } = pin;
          const then = origin.revision === revision ? base : tracker.version(origin.revision, base);
          return { origin, then, now: tracker.find(pin, base, true)?.span };
        },
        destination: (edit) => {
          const origin = pins[edit.to?.pin ?? ""]?.origin;
          const { span, tag, side = "after" } = this.destination(edit) ?? {};
          return origin ? { origin: { ...origin, tag }, now: span, side } : null;
        },
      },
    );
  }

  /**
   * Keeps other people's formatting. Where they have reformatted an edit's text, we change their
   * version as little as possible.
   */
  private inTheirFormat(ours: readonly EditSplice[]): EditSplice[] {
    const restyled = this.layers.splices.filter((splice) => splice.restyled);
    if (!ours.some(({ edit }) => splicesOf(edit, restyled).length > 0)) return [...ours];
    const theirs = sitesOf(this.base, restyled);
    return sitesOf(this.base, ours).map((site) => {
      const twin = theirs.find(
        ({ edit, kind, start, end }) =>
          edit === site.edit &&
          kind === site.kind &&
          (kind === "insertion" || (start === site.start && end === site.end)),
      );
      const wanted = unitsIn(site.text);
      const text = twin && rewrite(twin.text, this.style, (units) => inFormatOf(units, wanted));
      return asSplice(text ? { ...site, text, restyled: true } : site);
    });
  }

  private readAlike(edit: Edit, a: EditSplice[], b: EditSplice[]): boolean {
    if (JSON.stringify(a) === JSON.stringify(b)) return true;
    const isArrival = ({ start, end }: Span): boolean => edit.to !== null && start === end;
    const sites = [a, b].flatMap((own) =>
      sitesOf(
        this.base,
        own.filter((each) => !isArrival(each)),
      ),
    );
    const result = (own: EditSplice[]): Unit[] => {
      const inPlace = own.filter((each) => !isArrival(each));
      const changed = sites.length > 0 ? spliced(this.base.text, hullOf(sites), inPlace) : "";
      const arrivals = own.filter(isArrival).map(({ text }) => text);
      return [changed, "<hr>", ...arrivals].flatMap(unitsIn);
    };
    return readAlike(result(a), result(b));
  }

  /**
   * Whether the file would read the same with `wanted` in place of `found`. For example, a block
   * that was moved past another is where it began, once that other one is deleted.
   */
  private readAlikeAmongOthers(
    wanted: EditSplice[],
    found: EditSplice[],
    all: EditSplice[],
  ): boolean {
    if (found.length === 0) return false;
    const swapped = inOrderApart([...all.filter((each) => !found.includes(each)), ...wanted]);
    if (swapped.length < all.length - found.length + wanted.length) return false;
    const own = hullOf([...wanted, ...found]);
    const sites = [all, swapped].flatMap((splices) => sitesOf(this.base, splices));
    const span = hullOf(sites.filter(({ start, end }) => start <= own.end && own.start <= end));
    const result = (splices: EditSplice[]): Unit[] => {
      const inside = splices.filter((splice) => contains(span, splice));
      return unitsIn(spliced(this.base.text, span, inside));
    };
    return readAlike(result(all), result(swapped));
  }
}

function splicesOf(edit: string, splices: readonly EditSplice[]): EditSplice[] {
  return splices.filter((splice) => splice.edit === edit);
}
