/**
 * The cold-read protocol asks: could a newcomer act on this document? One reader answers. The
 * author may edit and ask again three times, and after that a person must step in.
 */
import { SUGGESTED_WAIT_S } from "../../common/limits";
import { join } from "node:path";
import type { Weight } from "../../contract/panel/ledgerViews";
import { writeUnsynced } from "../../system/files/durable";
import {
  bullets,
  findingList,
  page,
  plainText,
  reviewersOf,
  section,
  verdictOf,
} from "../engine/markdown";
import { placeholder, type Policy, type Standing } from "../engine/policy";
import { filesIn, scope, type Scope } from "./scope";
import { phaseOf, readingsOf, textNote, type ColdRead } from "./state";

const WEIGHTS: Record<string, Weight | undefined> = {
  open: "warning",
  question: "warning",
  noted: "note",
};

export const coldRead: Policy<Scope> = {
  name: "cold-read",
  settings: scope,
  title: ({ settings }) => settings.document,
  subjects: ({ settings }) => filesIn(settings),
  weigh: ({ state }) => WEIGHTS[state],

  standing(review) {
    const last = readingsOf(review).at(-1);
    const summary = last ? [`Score ${last.score}/10`, modeOf(last.mode)] : [];
    const extra = {
      mode: review.round?.details.mode,
      score: last?.score,
      reviews: readingsOf(review).length,
    };
    return { ...standingOf(review), summary, extra };
  },

  decide(draft, { text }) {
    for (const { id } of draft.review.inState("question")) {
      draft.add({ type: "moved", finding: id, state: "answered", how: "answer", why: text });
    }
    draft.add({ type: "cycle" });
    draft.note("answer", { text });
  },

  report(review, standing) {
    const readings = readingsOf(review);
    const last = readings.at(-1);
    const texts = (kind: string): string =>
      bullets(review.notes(kind, textNote).map(({ details }) => plainText(details.text)));
    return page(
      `# Cold-read of ${plainText(review.settings.document)}`,
      verdictOf(standing),
      bullets([
        `State directory: ${plainText(review.folder)}`,
        last && `Mode: ${modeOf(last.mode)}`,
        last && `Score: ${last.score}/10`,
        `Reviews: ${readings.length}`,
        review.round && reviewersOf(review.round),
      ]),
      section("Changes", texts("fixed")),
      section("A person's answers", texts("answer")),
      section("Open questions", findingList(review.inState("question"))),
      section("Other issues of the last review", findingList(review.inState("open", "noted"))),
    );
  },

  publish(review, standing) {
    const file = (name: string): string => join(review.folder, name);
    writeUnsynced(file("recipe.md"), page("# Recipe", describeScope(review.settings)));
    writeUnsynced(file("chain.md"), chainOf(review));
    writeUnsynced(file("report.md"), this.report(review, standing));
    return file("report.md");
  },
};

function standingOf(review: ColdRead): Standing {
  const phase = phaseOf(review);
  const document = join(review.project, review.settings.document);
  const reviewing = (reason: string, say: string): Standing => ({
    state: "reviewing",
    outcome: "agent",
    reason,
    next: {
      say,
      run: ["round", document, "--mode", "resumed", "--isolation", placeholder("full|partial")],
    },
  });
  switch (phase.name) {
    case "passed":
      return {
        state: "passed",
        outcome: "passed",
        reason: "A cold reader could act on it.",
        next: { say: "It has passed. For the summary,", run: ["report", document] },
      };
    case "stale":
      return {
        ...reviewing("It passed, but has changed since.", "To review the new text,"),
        stale: true,
      };
    case "fixed":
      return reviewing("The edits have not been read yet.", "To have the same reader look again,");
    case "unread": {
      const answer = review.notes("answer", textNote).find(({ cycle }) => cycle === review.cycle)
        ?.details.text;
      return answer
        ? reviewing(
            "A person has answered.",
            `The person answered: ${JSON.stringify(answer)}. Write that into the document, then`,
          )
        : reviewing("It has not been read yet.", "To get the reader's packet,");
    }
    case "reading":
      return {
        state: "reviewing",
        outcome: "agent",
        reason: "The reader has not reported yet.",
        next: {
          say: "Give the reader its packet and nothing else. Save its reply untouched, then",
          run: [
            "submit",
            document,
            "--round",
            String(review.rounds.length),
            "--file",
            placeholder("reply.md"),
          ],
        },
      };
    case "fixing":
      return {
        state: "fixing",
        outcome: "agent",
        reason: "The reader found issues that the author can fix.",
        next: {
          say: "Fix the open findings without inventing facts, then",
          run: ["fixed", document, "--summary", placeholder("what you changed")],
        },
      };
    case "escalated":
      return {
        state: "escalated",
        outcome: "person",
        reason: phase.why,
        next: {
          say: "A person must answer. To wait for that,",
          run: ["status", document, "--wait", String(SUGGESTED_WAIT_S)],
        },
        decisions: [
          {
            id: "answer",
            waiting: true,
            question: [
              phase.why,
              ...review
                .inState("question", "open")
                .slice(0, 10)
                .map(({ claim }) => `• ${claim}`),
            ].join("\n"),
            choices: [
              {
                action: "answer",
                label: "Answer",
                asks: "Your answer, which the agent writes into the document",
              },
            ],
          },
        ],
      };
  }
}

function modeOf(mode: string): string {
  return mode === "degraded" ? "degraded (a self-review, not independent)" : mode;
}

function describeScope({ document, intent, boundary, context }: Scope): string {
  return bullets([
    `Document: ${plainText(document)}`,
    `Intent: ${plainText(intent)}`,
    boundary && `Boundary: ${plainText(boundary)}`,
    ...context.map(({ path, reason, age }) =>
      plainText(`Context: ${path} (${[reason, age].filter(Boolean).join("; ")})`),
    ),
  ]);
}

/** The text of `chain.md`: each round in turn, with what changed between the rounds. */
function chainOf(review: ColdRead): string {
  const readings = readingsOf(review);
  const after = (round: number): string[] => [
    ...review.configurations.flatMap((note, index) =>
      note.round === round
        ? `Scope ${index === 0 ? "set" : "changed"}, ${note.at}:\n\n${describeScope(note.details)}`
        : [],
    ),
    ...["fixed", "escalated", "answer"].flatMap((kind) =>
      review
        .notes(kind, textNote)
        .flatMap((note) =>
          note.round === round ? `${kind}: ${plainText(note.details.text)}` : [],
        ),
    ),
  ];
  const rounds = review.rounds.map((round, index) => {
    const reading = readings.find((each) => each.round === round);
    const [earlier, mode] = [review.rounds[index - 1], round].map(
      (each) => each && String(each.details.mode),
    );
    return section(
      `Round ${round.number}, cycle ${round.cycle}`,
      `Mode: ${mode}${earlier && earlier !== mode ? ` (changed from ${earlier})` : ""}. ${reviewersOf(round)}`,
      reading &&
        `${reading.file}: ${reading.score}/10, ${reading.passed ? "passed" : "not passed"}.`,
      ...after(round.number),
    );
  });
  return page("# Chain", ...after(0), ...rounds);
}
