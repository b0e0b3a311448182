import type { FirstPage } from "../../contract/panel/panelMessages";
import { escapeHtml, newToken } from "../loopback";

export interface PanelPage {
  /** The URL of one of the panel's built files. */
  urlOf: (name: string) => string;
  /** The Content Security Policy source for those files. */
  source: string;
  /** The review's id. */
  id: string;
  firstPage?: FirstPage;
  /** The texts of `start.js` and `panel.css`, so that the first page waits for no request. */
  inline?: { script: string; style: string };
}

/**
 * The panel's document, for a webview and a browser tab alike. Its script builds the rest. The frame
 * is written here, since after a reload a browser forgets the history of one that a script made.
 */
export function panelHtml({ urlOf, source, id, firstPage, inline }: PanelPage): string {
  const nonce = newToken();
  const policy =
    `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${inline ? `'nonce-${nonce}'` : source}; ` +
    `img-src data:; frame-src http: https:; connect-src ${source}`;
  const script = (name: string): string =>
    `<script nonce="${nonce}" src="${escapeHtml(urlOf(name))}"></script>`;
  const [style, start] = inline
    ? [
        `<style nonce="${nonce}">${inline.style}</style>`,
        `<script nonce="${nonce}">${inline.script}</script>`,
      ]
    : [`<link rel="stylesheet" href="${escapeHtml(urlOf("panel.css"))}">`, script("start.js")];
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${escapeHtml(policy)}">
    <meta name="referrer" content="no-referrer">
    <meta name="viewport" content="width=device-width">
    <title>Doc Review</title>
    <link rel="icon" href="data:,">
    ${style}
  </head>
  <body data-review="${escapeHtml(id)}" data-first-page="${escapeHtml(JSON.stringify(firstPage ?? null))}">
    <main class="stage"><iframe title="Reviewed page" class="loading" allow="clipboard-write" sandbox></iframe></main>
    ${start}
    ${script("panel.js")}
  </body>
</html>`;
}
