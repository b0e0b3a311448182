/** Turns an element that holds source text into its rendered form. */
export type Enhance = (element: HTMLElement, source: string) => void | Promise<void>;

/** Hands an extra's function to the code that loaded its script. */
export function provide(enhance: Enhance): void {
  document.currentScript?.dispatchEvent(new CustomEvent("provide", { detail: enhance }));
}
