import { basisOfRounds, type Basis } from "../engine/basis";
import type { Review } from "../engine/review";

export { basis, type Basis } from "../engine/basis";

export const TESTS_PASSED = "The tests passed.";

/** `checks` are the commands that we ran. `isClaimed` says that the agent gave an outcome. */
export function basisOf({ rounds }: Review, checks: string[], isClaimed: boolean): Basis {
  const { seen, claimed } = basisOfRounds(rounds);
  return {
    seen: [...checks.map((command) => `This check passed: ${command}`), ...seen],
    claimed: [...(isClaimed ? [TESTS_PASSED] : []), ...claimed],
  };
}
