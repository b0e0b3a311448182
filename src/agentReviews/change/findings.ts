/** Parses the findings of the first round, and decides which of them block the change. */
import * as z from "zod/mini";
import type { RaisedFinding } from "../../contract/stored/ledger";
import { listOf, oneOf, optionalText, parseResult, requiredText } from "../engine/results";
import type { ChangeSettings } from "./state";

/**
 * The last three fields accept anything. If one is wrong in a severe finding, the reply is not
 * refused: the review goes to a person.
 */
const finding = z.object({
  ...{ location: requiredText, claim: requiredText, suggestion: optionalText },
  severity: oneOf("BLOCKER", "CRITICAL", "WARNING", "SUGGESTION"),
  evidence_class: z.optional(z.unknown()),
  causal_disposition: z.optional(z.unknown()),
  proof_refs: z.optional(z.unknown()),
});
type Reported = z.infer<typeof finding>;

const CAUSED = ["introduced", "behavior-activated", "worsened"];
const INHERITED = ["pre-existing", "base-only"];
const CLASSES = ["deterministic", "inferential", "insufficient"];
const PROOF = /^(changed-hunk|candidate-created-path|differential-test|before-after):\s*(\S.*)$/s;

export function readFindings(text: string, settings: ChangeSettings): Omit<RaisedFinding, "id">[] {
  const { findings } = parseResult(
    text,
    z.object({ findings: listOf(finding) }),
    settings.judgment ? "JD2" : "CH6",
  );
  return findings.map((reported) => {
    const { location, claim, severity, suggestion, proof_refs } = reported;
    const [state, doubt] = initialStateOf(reported, settings);
    return {
      location,
      claim,
      severity,
      suggestion,
      state,
      evidence: [proof_refs ?? []].flat().map(String).join("\n"),
      details: { doubt },
    };
  });
}

export function isSevere(severity?: string): boolean {
  return severity === "BLOCKER" || severity === "CRITICAL";
}

/**
 * The state that a finding starts in. A `blocker` must be corrected. An `inferred` one is first
 * checked by the refuter. A `follow-up` was there before this change. A `doubtful` one sends the
 * review to a person, and `doubt` says why.
 */
function initialStateOf(
  reported: Reported,
  { judgment, paths, created }: ChangeSettings,
): [state: string, doubt?: string] {
  if (!isSevere(reported.severity)) return ["informational"];
  if (judgment) return ["blocker"];
  const [cause, kind] = [reported.causal_disposition, reported.evidence_class].map((field) =>
    String(field).toLowerCase(),
  ) as [string, string];
  const proofs = Array.isArray(reported.proof_refs)
    ? reported.proof_refs.map((proof) => PROOF.exec(String(proof)))
    : [null];
  if (!CLASSES.includes(kind))
    return ["doubtful", `its evidence_class is not one of ${CLASSES.join(", ")}`];
  if (proofs.includes(null))
    return ["doubtful", "its proof_refs are not a list of prefixed proofs"];
  if (INHERITED.includes(cause)) return ["follow-up"];
  if (!CAUSED.includes(cause)) return ["doubtful", "its causal_disposition is unknown"];
  const holds = (proof: RegExpExecArray | null): boolean => {
    const among =
      proof?.[1] === "changed-hunk"
        ? paths
        : proof?.[1] === "candidate-created-path"
          ? created
          : undefined;
    return among?.some((path) => proof?.[2]?.includes(path)) ?? true;
  };
  if (kind === "insufficient" || !proofs.some(holds))
    return ["doubtful", "its proof is weak, or names no file of this change"];
  return [kind === "inferential" ? "inferred" : "blocker"];
}
