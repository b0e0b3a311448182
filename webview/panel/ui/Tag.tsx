import type { ComponentChildren, VNode } from "preact";

export type Tone = "plain" | "warning" | "good";

interface TagProps {
  tone?: Tone;
  title?: string;
  children: ComponentChildren;
}

export function Tag({ tone = "plain", title, children }: TagProps): VNode {
  return (
    <span class={tone === "plain" ? "tag" : `tag ${tone}`} title={title}>
      {children}
    </span>
  );
}
