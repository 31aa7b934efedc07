// What an installation relies on, short of building a package.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cliBinary, desktopBinary, projectRoot } from "../support/binaries.mjs";
import { stdoutOf } from "../support/cli.mjs";

const read = (path) => readFileSync(join(projectRoot, path), "utf8");

test("the command line loads no webview, which the window does", () => {
  const libraries = (binary) => execFileSync("ldd", [binary], { encoding: "utf8" });
  assert.doesNotMatch(libraries(cliBinary), /webkit|gtk|X11/i);
  assert.match(libraries(desktopBinary), /webkit/);
});

test("the package's files exist, and agree on how a recording is opened", () => {
  const { mainBinaryName, bundle } = JSON.parse(read("src-tauri/tauri.conf.json"));
  const { desktopTemplate, files } = bundle.linux.deb;
  const sources = [desktopTemplate, ...Object.values(files), ...bundle.icon];
  assert.deepEqual(
    sources.filter((path) => !existsSync(join(projectRoot, "src-tauri", path))),
    [],
  );

  const [{ ext, mimeType }] = bundle.fileAssociations;
  assert.deepEqual(
    read("packaging/mime.xml")
      .match(/<mime-type type="(.+?)".*<icon name="(.+?)".*<glob pattern="(.+?)"/s)
      .slice(1),
    [mimeType, mainBinaryName, `*.${ext}`],
  );
  assert.match(read(join("src-tauri", desktopTemplate)), /^Exec=\{\{exec\}\} %f$.*^MimeType=\{\{mime_type\}\};$/ms);
});

test("the changelog has an entry for this version", async () => {
  const [version] = (await stdoutOf("--version")).match(/\d+\.\d+\.\d+/);
  assert.ok(read("CHANGELOG.md").includes(`\n## ${version}\n`));
});
