import type { Unit } from "../../../../markup";
import type { SourceTree } from "../sourceTree";
import type { FileStyle } from "./fileStyle";
import type { Manner } from "./manners";
import type { Output } from "./output";

/** What all the printers share while they write one version of a file. */
export interface Printing {
  out: Output;
  source: SourceTree;
  style: FileStyle;
  mannerOf(unit?: Unit): Manner;
  /** The link definitions that get a new address, by their labels. */
  addresses: Map<string, string>;
}
