import type { FunctionComponent } from "preact";
import { useMemo } from "preact/hooks";

/**
 * Renders a component again only when the data that `shownData` picks has a new value. Every view
 * from the host is made of new objects, so comparing props by identity would redraw all cards on
 * each keystroke. Props that `shownData` leaves out must stay the same, or not matter.
 */
export function memoByValue<Props extends object>(
  Component: FunctionComponent<Props>,
  shownData: (props: Props) => unknown,
): FunctionComponent<Props> {
  return function Memoized(props) {
    return useMemo(() => <Component {...props} />, [JSON.stringify(shownData(props))]);
  };
}
