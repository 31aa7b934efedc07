// The manual leads only to what exists, and names the command line as it is.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { projectRoot } from "../support/binaries.mjs";
import { stdoutOf } from "../support/cli.mjs";

const TOPICS = readdirSync(join(projectRoot, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const PAGES = ["README.md", "CHANGELOG.md", ...TOPICS];

const read = (page) => readFileSync(join(projectRoot, page), "utf8");
const found = (text, pattern) => [...text.matchAll(pattern)].map(([, match]) => match);
const linksOf = (page) => found(read(page), /\]\((?!https:)([^)]+)\)/g);

/** As GitHub makes them from headings. */
const anchorsOf = (page) =>
  found(read(page), /^#+ (.+)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

/** The help of a command, and of all the commands under it. */
async function helpOf(...command) {
  const help = await stdoutOf(command, "--help");
  const names = found(help.match(/^Commands:\n(.*?)\n\n/ms)?.[1] ?? "", /^ {2}(\S+)/gm).filter(
    (name) => name !== "help",
  );
  return [{ command, help }, ...(await Promise.all(names.map((name) => helpOf(...command, name)))).flat()];
}

test("every link leads to a file, and to a heading in it", () => {
  const leadsNowhere = (page, link) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(projectRoot, target)) || (anchor && !anchorsOf(target).includes(anchor));
  };
  assert.deepEqual(
    PAGES.flatMap((page) =>
      linksOf(page)
        .filter((link) => leadsNowhere(page, link))
        .map((link) => `${page}: ${link}`),
    ),
    [],
  );
});

test("every path into the source exists", () => {
  const paths = PAGES.flatMap((page) => found(read(page), /`((?:src-tauri|ui|tests|packaging|docs)\/[\w./-]+)`/g));
  assert.deepEqual(
    paths.filter((path) => path !== "tests/screenshots" && !existsSync(join(projectRoot, path))),
    [],
  );
});

test("the README leads to every page", () => {
  assert.deepEqual(
    TOPICS.filter((page) => !linksOf("README.md").includes(page)),
    [],
  );
});

test("the page about the command line has every command and flag, and no other flag", async () => {
  const [commands, page] = [await helpOf(), read("docs/command-line.md")];
  const flagsIn = (text) => [...new Set(text.match(/(?<![\w-])--[a-z][\w-]+/g))].sort();
  const named = found(page, /^\| `([^`]+)`/gm)
    .join(" ")
    .split(/[ \\|]+/);
  assert.deepEqual(
    commands.flatMap(({ command }) => command).filter((word) => !named.includes(word)),
    [],
  );
  assert.deepEqual(flagsIn(page), flagsIn(commands.map(({ help }) => help).join("\n")));
});
