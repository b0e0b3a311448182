import { ownUrl } from "../served";

/** The top of a long page shows sooner when the browser has nothing else to parse. */
export async function askForRestOnceDrawn(): Promise<void> {
  for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
  if (document.readyState === "loading") await fetch(ownUrl("rest")).catch(() => undefined);
}
