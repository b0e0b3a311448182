import type { VNode } from "preact";
import type { Formats, Layout } from "../../../src/contract/page/pageLayout";
import { IconButton, keepFocus } from "../ui/Button";
import type { IconName } from "../ui/icons";
import { MODIFIER } from "../ui/keys";
import { useWatched, type Watched } from "../ui/watched";
import type { Editing } from "./editing";
import type { Formatting } from "./formatting";
import { LinkForm } from "./LinkForm";

interface FormatBarProps {
  editing: Editing;
  formatting: Formatting;
  layout: Watched<Layout | null>;
}

/** The tools of Edit mode. */
export function FormatBar(props: FormatBarProps): VNode {
  const { editing, formatting } = props;
  const { linkPrompt } = formatting;
  return (
    <div class="format-bar" role="group" aria-label="Formatting" hidden={!editing.active}>
      {linkPrompt ? (
        <LinkForm
          prompt={linkPrompt}
          onApply={(href) => formatting.setLink(href)}
          onCancel={() => formatting.closeLinkPrompt()}
        />
      ) : (
        editing.active && <Tools {...props} />
      )}
    </div>
  );
}

function Tools({ editing, formatting, layout }: FormatBarProps): VNode {
  const formats = useWatched(layout)?.formats;
  const { canUndo, canRedo } = editing.history;
  const toggle = (
    name: Exclude<keyof Formats, "href">,
  ): Pick<ToolProps, "aria-pressed" | "onClick"> => ({
    "aria-pressed": formats?.[name] ?? false,
    onClick: () => formatting.apply({ name }),
  });
  return (
    <div class="row">
      <Tool
        icon="discard"
        label="Undo"
        keys={`${MODIFIER}+Z`}
        disabled={!canUndo}
        onClick={() => editing.step("undo")}
      />
      <Tool
        icon="redo"
        label="Redo"
        keys={`${MODIFIER}+Shift+Z`}
        disabled={!canRedo}
        onClick={() => editing.step("redo")}
      />
      <span class="separator" />
      <Tool icon="bold" label="Bold" keys={`${MODIFIER}+B`} {...toggle("bold")} />
      <Tool icon="italic" label="Italic" keys={`${MODIFIER}+I`} {...toggle("italic")} />
      <Tool icon="code" label="Code" keys={`${MODIFIER}+E`} {...toggle("code")} />
      <Tool
        icon="link"
        label="Link"
        keys={`${MODIFIER}+K`}
        onClick={() => formatting.askForLink()}
      />
      <span class="separator" />
      <Tool
        icon="listUnordered"
        label="Bulleted list"
        keys={`${MODIFIER}+Shift+8`}
        {...toggle("bullets")}
      />
      <Tool
        icon="listOrdered"
        label="Numbered list"
        keys={`${MODIFIER}+Shift+7`}
        {...toggle("numbers")}
      />
      <Tool
        icon="arrowLeft"
        label="Outdent"
        keys="Shift+Tab"
        onClick={() => formatting.apply({ name: "outdent" })}
      />
      <Tool
        icon="arrowRight"
        label="Indent"
        keys="Tab"
        onClick={() => formatting.apply({ name: "indent" })}
      />
    </div>
  );
}

interface ToolProps {
  icon: IconName;
  label: string;
  keys: string;
  disabled?: boolean;
  "aria-pressed"?: boolean;
  onClick: () => void;
}

function Tool({ keys, ...button }: ToolProps): VNode {
  return <IconButton {...button} title={`${button.label} (${keys})`} onMouseDown={keepFocus} />;
}
