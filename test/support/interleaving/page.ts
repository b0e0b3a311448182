/** A small document that a person and an agent both change, and what it must then say. */

const TOPICS = ["ledger", "billing", "search"];
const BODIES = [
  "moves over in the first week",
  "needs a second pair of eyes",
  "stays behind a flag for now",
];

/** The agent owns the first word of a line, and the person what follows it. */
export function firstDraft() {
  return TOPICS.map((topic, section) => ({
    heading: `about ${topic}`,
    lines: [
      ...BODIES.slice(0, 2).map((body, at) => ({ tag: "p", label: `s${section}p${at}v0`, body })),
      ...BODIES.slice(1).map((body, at) => ({ tag: "li", label: `s${section}i${at}v0`, body })),
    ].map((line) => ({ ...line, body: `the ${topic} ${line.body}` })),
  }));
}

export function linesOf(sections, ofLine = ({ typed, body }) => typed ?? [body]) {
  const shown = sections.flatMap(({ heading, lines }) => [
    heading,
    ...lines.flatMap((line) =>
      ofLine(line).map((text, at) => (at ? text : `${line.label} ${text}`)),
    ),
  ]);
  return [...shown, "the end"].map((line) => line.trim().replace(/ +/g, " ")).filter(Boolean);
}

export const FORMATS = {
  html: {
    print(sections) {
      const line = ({ tag, label, body }) => `  <${tag}>${label} ${body}</${tag}>\n`;
      const of = (lines, tag) =>
        lines
          .filter((each) => each.tag === tag)
          .map(line)
          .join("");
      const body = sections.map(
        ({ heading, lines }) =>
          `<h2>${heading}</h2>\n${of(lines, "p")}<ul>\n${of(lines, "li")}</ul>\n`,
      );
      return `<!doctype html>\n<html>\n<body>\n${body.join("")}<h2>the end</h2>\n</body>\n</html>\n`;
    },
    headings: /(?=<h2)/,
    addUnderHeading: (part, text) => part.replace(/<\/h2>/, `$&\n  <p>${text}</p>`),
    reformats: [
      (text) => text.replace(/<(p|li)([^>]*)>(\S.*\S)<\/\1>/g, "<$1$2>\n    $3\n  </$1>"),
      (text) => text.replaceAll("<p>", '<p class="text">'),
      (text) => text.replace(/\r?\n/g, "\r\n"),
    ],
  },
  md: {
    print(sections) {
      const line = ({ tag, label, body }) =>
        tag === "p" ? `${label} ${body}\n\n` : `- ${label} ${body}\n`;
      const body = sections.map(
        ({ heading, lines }) => `## ${heading}\n\n${lines.map(line).join("")}\n`,
      );
      return `# \n\n${body.join("")}## the end\n`;
    },
    headings: /^(?=## )/m,
    addUnderHeading: (part, text) => part.replace(/\r?\n/, `\n\n${text}\n`),
    reformats: [
      (text) => text.replace(/^(s\w+ the \w+) /gm, "$1\n"),
      (text) => text.replace(/^- /gm, "* "),
      (text) => text.replace(/\r?\n/g, "\r\n"),
    ],
  },
};

/** Runs in a page. Each line of the page, or of some HTML. */
export function readLines(_root, html) {
  const body = html ? new DOMParser().parseFromString(html, "text/html").body : document.body;
  return [...body.querySelectorAll("h2, p, li")]
    .map(({ textContent }) =>
      textContent
        .trim()
        .replace(/[ \t\r\n]+/g, " ")
        .replaceAll("\u2005", " "),
    )
    .filter(Boolean);
}
