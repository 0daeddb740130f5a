import { raw } from 'hono/html';
import { type Content, html, note } from './markup.ts';
import { DOCUMENT_STYLE, REPORT_STYLE } from './style.ts';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/** One file that runs no script and loads nothing. */
export function reportDocument(title: string, subtitle: string, body: Content): string {
  return String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${raw(DOCUMENT_STYLE + REPORT_STYLE)}</style>
</head>
<body><main class="report"><header><h1>${title}</h1>${note(subtitle)}</header>${body}</main></body>
</html>
`);
}
