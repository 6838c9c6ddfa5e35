// A page joins the player's scripts and one problem's into a single script, so each file may use
// what the others on its page declare, and may not declare that again.

import { readdirSync, readFileSync } from "node:fs";

import js from "@eslint/js";
import { parse, tokenize } from "espree";
import globals from "globals";

const SYNTAX = { ecmaVersion: 2023, sourceType: "script" };
const scriptsIn = (folder) => readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".js")).map((name) => `${folder}/${name}`);
const player = scriptsIn("pickorder/explaining");
const problems = scriptsIn("pickorder/problems");
const folderOf = (file) => file.replace(/[/\\][^/\\]*$/, "");
const pages = [...new Set(problems.map(folderOf))].map((folder) => [...player, ...problems.filter((file) => folderOf(file) === folder)]);

function declaredIn(file) {
  const ids = parse(readFileSync(file, "utf8"), SYNTAX).body.flatMap((node) => node.declarations?.map(({ id }) => id) ?? node.id ?? []);
  return ids.flatMap((id) => id.elements ?? id.properties?.map(({ value }) => value) ?? id).map(({ name }) => name);
}

function namesIn(file) {
  return tokenize(readFileSync(file, "utf8"), SYNTAX).map(({ value }) => value);
}

function settingsOf(file) {
  const others = pages.filter((page) => page.includes(file)).map((page) => page.filter((other) => other !== file));
  const given = others.map((files) => files.flatMap(declaredIn)).reduce((all, names) => all.filter((name) => names.includes(name)));
  const usedElsewhere = new Set(others.flat().flatMap(namesIn));
  const offered = declaredIn(file).filter((name) => usedElsewhere.has(name));
  return {
    files: [file.replaceAll("\\", "/")],
    languageOptions: { ...SYNTAX, globals: { ...globals.browser, ...Object.fromEntries(given.map((name) => [name, "readonly"])) } },
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: `^(${offered.join("|")})$` }] },
  };
}

export default [
  { ignores: [".venv", "build", "tests/programs"] }, // those are written as students write
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  ...[...player, ...problems].map(settingsOf),
  { files: ["tests/pages/*.js"], languageOptions: { ...SYNTAX, globals: globals.browser } },
  { files: ["pickorder/judging/**/*.{js,cjs}"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
