import type { HTMLAttributes, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * A list item that keeps the keyboard focus. If the focused control goes away, as Remove does when
 * it gives way to Restore, the focus moves to the item's first control.
 */
export function ListItem(props: Omit<HTMLAttributes<HTMLLIElement>, "ref" | "role">): VNode {
  const item = useRef<HTMLLIElement>(null);
  const hasFocus = (): boolean => item.current?.contains(document.activeElement) ?? false;
  // Read while rendering, because the control is gone by the time an effect runs.
  const hadFocus = hasFocus();
  useLayoutEffect(() => {
    if (hadFocus && !hasFocus())
      item.current?.querySelector<HTMLElement>("textarea, button")?.focus();
  });
  return <li {...props} ref={item} />;
}
