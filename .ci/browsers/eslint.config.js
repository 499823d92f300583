// Holds our scripts and styles to what Safari 16.4 and Chrome 111 can do. ./check runs it.

import { createRequire } from "node:module";
import css from "@eslint/css";
import es from "eslint-plugin-es-x";

const OLDEST = { safari: 16.4, safari_ios: 16.4, chrome: 111, chrome_android: 111 };
const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

const isInAll = ({ support }) =>
  Object.entries(OLDEST).every(([browser, version]) =>
    [support[browser]].flat().some((one) => !one.prefix && !one.flags && parseFloat(`${one.version_added}`.replace("≤", "")) <= version),
  );

// The lists of what is too new come from MDN's tables. eslint-plugin-compat misses much of it, even AbortSignal.any.
const { Document, Navigator, Window } = mdn.api;
const classes = { ...mdn.api, ...mdn.javascript.builtins };
const newGlobals = Object.entries({ ...classes, ...Window }).filter(([, one]) => one.__compat && !isInAll(one.__compat)).map(([name]) => name);
const members = Object.entries({ ...classes, document: Document, navigator: Navigator, window: Window }).flatMap(([object, own]) =>
  Object.entries(own)
    .filter(([name, member]) => /^\w+$/.test(name) && member.__compat)
    .map(([name, member]) => ({ object, property: name.replace(/_static$/, ""), isOld: isInAll(member.__compat) })),
);
const newMembers = members.filter(({ isOld }) => !isOld).map(({ object, property }) => ({ object, property }));
/** The class of a variable is unknown, so there a name counts as new only if no class has it in all of these browsers. */
const oldNames = new Set(members.filter(({ isOld }) => isOld).map(({ property }) => property));
const newNames = new Set(newMembers.map(({ property }) => property).filter((name) => !oldNames.has(name)));

const refuse = (selector, what) => ({ selector, message: `${what} is too new for Safari 16.4 or Chrome 111.` });

const scripts = {
  files: ["**/*.js"],
  plugins: { "es-x": es },
  languageOptions: { ecmaVersion: 2023 },
  rules: {
    ...es.configs["flat/restrict-to-es2023"].rules,
    "no-restricted-globals": ["error", ...newGlobals],
    "no-restricted-properties": ["error", ...newMembers],
    "no-restricted-syntax": [
      "error",
      // A call with "?." is left alone, since it does no harm where the method is missing.
      refuse(`CallExpression[optional=false] > .callee[property.name=/^(${[...newNames].join("|")})$/]`, "This method"),
      refuse("MemberExpression[property.name!=next] > .object[arguments.length=0][callee.property.name=/^(keys|values|entries)$/]", "An iterator's method"),
    ],
  },
};

const noticeForOldBrowsers = { files: ["**/too_old.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } };

const styles = {
  files: ["**/*.css"],
  plugins: { css },
  language: "css/css",
  rules: {
    // Both browsers have all that every browser had by 2022. Look anything later up on MDN before you allow it here.
    "css/use-baseline": [
      "error",
      {
        available: 2022,
        allowAtRules: ["container", "page"],
        allowPropertyValues: { "break-after": ["avoid"] },
        allowSelectors: ["has"],
        allowProperties: [
          ...["accent-color", "container", "outline"],
          // Where these are missing, a page only looks a little plainer.
          ...["math-style", "overflow-anchor", "page", "print-color-adjust", "resize", "scrollbar-width"],
        ],
      },
    ],
    "no-restricted-syntax": [
      "error",
      refuse("Rule Rule, Rule Atrule", "Nesting"),
      // The plugin does not look inside a function's brackets.
      refuse("Function Function[name=/^(light-dark|round|mod|rem|pow|sqrt|abs|sign|if)$/]", "This function"),
      refuse("Function > Identifier[name=from]", "A relative colour"),
    ],
  },
};

const STYLES = /<style\b[^>]*>(?<sheet>.*?)<\/style>|\bh\.style\[(?:Markup\()?f?(?<q1>"""|"|')(?<text>.*?)\k<q1>|\b(?:style|_css) ?= ?f?(?<q2>"""|"|')(?<list>.*?)\k<q2>/gs;
const SCRIPTS = /<script\b[^>]*>(?<sheet>.*?)<\/script>|\bh\.script\[(?:Markup\()?f?(?<q1>"""|"|')(?<text>.*?)\k<q1>|\b(?:on[a-z]+=|_esm = )f?(?<q2>"""|"|')(?<list>.*?)\k<q2>/gs;

/** Each piece that a pattern finds, on the line where it stands in the file, and without a template's placeholders. */
function pieces(file, pattern) {
  return [...file.matchAll(pattern)].map(({ groups: { sheet, text, list }, index }) => {
    const code = (sheet ?? text ?? list).replace(/\{\{ .*? \}\}/g, "").replace(/\{(?![^}]*: )\S[^{}]*\}\w*/g, "0");
    return file.slice(0, index).replace(/[^\n]/g, "") + code;
  });
}

/** The parser skips the values of custom properties, so they are checked as those of an ordinary one. */
const asSheet = (code) => ({ filename: "style.css", text: code.replace(/(?<=[{;\s])--[\w-]+(?=:)/g, "color") });

const extracting = (files, preprocess) => ({ files, processor: { preprocess, postprocess: (messages) => messages.flat() } });

export default [
  extracting(["**/*.py", "**/*.html", "**/*.j2"], (file) => [
    ...pieces(file, STYLES).filter((code) => code.includes(":")).map((code) => asSheet(code.includes("{") ? code : `a { ${code} }`)),
    ...pieces(file, SCRIPTS).map((text) => ({ filename: "script.js", text })),
  ]),
  { ...extracting(["**/*.css"], (file) => [asSheet(file).text]), ignores: ["**/*_style.css"] },
  scripts,
  noticeForOldBrowsers,
  styles,
];
