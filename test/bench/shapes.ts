/** Documents of shapes other than prose. Each is about 200 KB at scale 1. */
import MarkdownIt from "markdown-it";
import { NotebookDocument } from "../../src/documents/formats/notebook/notebookDocument";
import { code, markdown, notebook, stream } from "../support/notebooks";
import { times } from "../support/times";

/** Each document has this word once, in view and inside what gives it its shape. */
export const CHANGING = "Draft";

const WORDS = "orders refunds latency margin backlog churn uptime signups tickets".split(" ");
const word = (at) => WORDS[at % WORDS.length];
const label = (at) => (at === 0 ? CHANGING : `Item${at}`);
const sentence = (at) =>
  `Week ${at} saw ${word(at)} rise by ${(at * 37) % 101} points, while ${word(at * 7 + 3)} stayed near the plan.`;
const prose = (at, count) => times(count, (more) => `${sentence(at * count + more)} `).trim();
const rendered = (text) => new MarkdownIt().render(text);

const reportRow = (at) =>
  `      <tr><td>${word(at)}</td><td class="number">${at}</td><td class="number">${(at * 37) % 101}%</td><td><span class="state">on plan</span></td></tr>\n`;

const reportSection = (at) => `<section id="part-${at}">
  <h2>Region ${at}</h2>
  <p>${label(at)} notes. ${prose(at, 4)} See <a href="#part-0">the first region</a> &amp; <b>its plan</b>.</p>
  <ul>
${times(3, (item) => `    <li>${sentence(at * 3 + item)}</li>\n`)}  </ul>
  <table>
    <thead><tr><th>Measure</th><th>Count</th><th>Share</th><th>State</th></tr></thead>
    <tbody>
${times(10, (row) => reportRow(at * 10 + row))}    </tbody>
  </table>
</section>
`;

export const report = (scale) => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>Quarterly report</title>
<style>body { font: 15px/1.5 sans-serif; margin: 2em } td, th { padding: 4px 8px } .number { text-align: right }</style>
</head>
<body>
<h1>Quarterly report</h1>
${times(95 * scale, reportSection)}</body>
</html>
`;

const tableRow = (at) => `| ${label(at)} | ${word(at)} | \`${at * 13}\` | ${sentence(at)} |\n`;
const codeLine = (at) => `const ${label(at)} = record("${sentence(at)}", ${at});\n`;
const diagramSection = (at) => `## Flow ${at}

\`\`\`mermaid
flowchart LR
  A[${label(at)}] --> B{Is it ${word(at)}}
  B -->|yes| C[Accept]
  B -->|no| D[Ask again]
\`\`\`

${times(4, (paragraph) => `${prose(at * 4 + paragraph, 6)}\n\n`)}`;

const cellPair = (at) => [
  markdown(`a${at}`, `## Step ${at}\n\n${prose(at, 3)}`),
  code(`b${at}`, `frame = load(${at})\nprint(frame.describe())`, [
    stream(times(12, (line) => `${label(at * 12 + line)} ${sentence(at * 12 + line)}\n`)),
  ]),
];

function renderedNotebook(text) {
  const document = new NotebookDocument(text);
  return document.parts.map((_part, block) => document.html(block)).join("");
}

/** `plain` gives the document as HTML that was rendered beforehand. `drawing` is a diagram's SVG. */
export const SHAPES = {
  "HTML report": { extension: "html", text: report, plain: (text) => text },
  table: {
    extension: "md",
    text: (scale) =>
      `# Stock\n\n| Name | Kind | Code | Note |\n|-|-|-|-|\n${times(1900 * scale, tableRow)}`,
    plain: rendered,
  },
  "code block": {
    extension: "md",
    text: (scale) => `# Listing\n\n\`\`\`js\n${times(1900 * scale, codeLine)}\`\`\`\n`,
    plain: rendered,
  },
  notebook: {
    extension: "ipynb",
    text: (scale) => notebook(Array.from({ length: 115 * scale }, (_, at) => cellPair(at)).flat()),
    plain: renderedNotebook,
  },
  diagrams: {
    extension: "md",
    text: (scale) => `# Flows\n\n${times(105 * scale, diagramSection)}`,
    plain: (text, drawing) => rendered(text).replace(/<pre>[^]*?<\/pre>/g, () => drawing),
  },
};
