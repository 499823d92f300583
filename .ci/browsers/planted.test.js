// The check must find each of these, in every kind of file that can hold it.

import assert from "node:assert";
import test from "node:test";
import { ESLint } from "eslint";

const eslint = new ESLint();
const findings = async (code, filePath) => (await eslint.lintText(code, { filePath }))[0].messages;

const PLACES = {
  style: [
    ["a.css", (code) => code],
    ["a.html", (code) => `<style>\n{{ tokens() }}\n${code}</style>`],
    ["a.py", (code) => `h.style[Markup("${code}")]`],
  ],
  declaration: [
    ["a.css", (code) => `a { ${code} }`],
    ["a.py", (code) => `h.i(style=f"left: {low:.1%}; top: {top}px; ${code}")`],
    ["a.html.j2", (code) => `<p style="${code}">`],
  ],
  script: [
    ["a.js", (code) => code],
    ["a.html.j2", (code) => `<script>${code}</script>`],
    ["a.html", (code) => `<button onclick="${code}">`],
    ["a.py", (code) => `_esm = """${code}"""`],
  ],
};
const FINE = { style: "a:has(b) { color: red; }", declaration: "--ink: var(--red, red)", script: "AbortSignal.timeout(list.at(-1))" };
const TOO_NEW = {
  style: ["a { b { color: red; } }", "a { &:hover { color: red; } }", "a { @media print { color: red; } }", "a:popover-open { top: 0; }"],
  declaration: [
    "color: light-dark(red, blue)",
    "--ink: light-dark(red, blue)",
    "background: linear-gradient(light-dark(red, blue), red)",
    "color: rgb(from red r g b)",
    "text-wrap: balance",
    "mask: none",
  ],
  script: [
    "AbortSignal.any([])",
    "Promise.withResolvers()",
    "Object.groupBy(list, kind)",
    "URL.canParse(text)",
    "new CloseWatcher()",
    "requestIdleCallback(draw)",
    "box.showPopover()",
    "seen.isSubsetOf(all)",
    "seats.values().map(name)",
    "/[a--b]/v",
  ],
};

for (const [kind, places] of Object.entries(PLACES)) {
  for (const [file, wrap] of places) {
    test(`a ${kind} in ${file}`, async () => {
      assert.deepStrictEqual(await findings(wrap(FINE[kind]), file), []);
      for (const code of TOO_NEW[kind]) assert.notDeepStrictEqual(await findings(wrap(code), file), [], code);
    });
  }
}
