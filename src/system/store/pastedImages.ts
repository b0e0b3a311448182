import { join } from "node:path";
import { reviewHome } from "./home";

/** In the home and not in a review's folder, so that a path given to an agent outlasts a move. */
export function pastedImageFile(name: string): string {
  return join(reviewHome(), "images", name);
}
