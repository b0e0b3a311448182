import type { ButtonHTMLAttributes, VNode } from "preact";
import { Icon } from "./Icon";
import type { IconName } from "./icons";

type ButtonProps = ButtonHTMLAttributes<HTMLButtonElement>;

export function Button(props: ButtonProps): VNode {
  return <button type="button" {...props} />;
}

interface IconButtonProps extends ButtonProps {
  icon: IconName;
  /** The name for screen readers, and the tooltip unless there is a `title`. */
  label: string;
}

export function IconButton({ icon, label, ...rest }: IconButtonProps): VNode {
  return (
    <Button class="icon" title={label} aria-label={label} {...rest}>
      <Icon name={icon} />
    </Button>
  );
}

/** For `onMouseDown`. A button that took the focus would dim the page's selection and close its menus. */
export function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}
