import type { VNode } from "preact";
import type { PageWidth, WidthPreset } from "./pageWidth";

export function PageWidthSelect({ pageWidth }: { pageWidth: PageWidth }): VNode {
  return (
    <select
      aria-label="Page width"
      title="Page width"
      onChange={({ currentTarget }) => pageWidth.choose(currentTarget.value as WidthPreset)}
    >
      <option value="full">Full</option>
      <option value="tablet">Tablet</option>
      <option value="phone">Phone</option>
    </select>
  );
}
