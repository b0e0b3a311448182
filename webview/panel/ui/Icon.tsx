import type { VNode } from "preact";
import { ICONS, type IconName } from "./icons";

/** The only place where the panel inserts markup. It comes from the bundle, never from a user. */
export function Icon({ name }: { name: IconName }): VNode {
  return (
    <span
      class={`codicon codicon-${name}`}
      aria-hidden="true"
      dangerouslySetInnerHTML={{ __html: ICONS[name] }}
    />
  );
}
