import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isSafeLink } from "../../../src/documents/links";
import { Button } from "../ui/Button";

interface LinkFormProps {
  /** Each new object fills the field again and gives it the focus. */
  prompt: { href: string };
  onApply: (href: string) => void;
  onCancel: () => void;
}

export function LinkForm({ prompt, onApply, onCancel }: LinkFormProps): VNode {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (!field.current) return;
    field.current.value = prompt.href;
    field.current.focus();
    field.current.select();
  }, [prompt]);

  const apply = (): void => {
    if (!field.current) return;
    const href = field.current.value.trim();
    field.current.setCustomValidity(
      isSafeLink(href) ? "" : "A link cannot be a script or a data address.",
    );
    if (field.current.reportValidity()) onApply(href);
  };

  const applyOrCancel = (event: KeyboardEvent): void => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Enter") apply();
    else onCancel();
  };

  return (
    <div class="row">
      <input
        aria-label="Link address"
        placeholder="Address, or empty to remove the link"
        ref={field}
        onInput={({ currentTarget }) => currentTarget.setCustomValidity("")}
        onKeyDown={applyOrCancel}
      />
      <Button class="quiet" onClick={apply}>
        Apply
      </Button>
    </div>
  );
}
