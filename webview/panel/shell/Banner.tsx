import type { VNode } from "preact";
import type { ReviewView } from "../../../src/contract/panel/panelMessages";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";

interface BannerProps {
  problem: string | null;
  view: ReviewView | undefined;
  onResume: () => void;
}

/** One line under the toolbar. It shows a problem, or explains a state that could be confusing. */
export function Banner({ problem, view, onResume }: BannerProps): VNode {
  const text = problem ?? (view ? remarkOn(view) : "");
  return (
    <div role="alert" class={problem === null ? "banner" : "banner problem"} hidden={!text}>
      <Icon name="info" />
      <span>{text}</span>
      {problem === null && view?.ended && (
        <Button class="link" onClick={onResume}>
          Resume
        </Button>
      )}
    </div>
  );
}

function remarkOn({ ended, page }: ReviewView): string {
  if (ended) return "This review has ended. Anything unsent is kept.";
  return page.isEmpty ? "This file is empty. Its text will show as soon as it is written." : "";
}
