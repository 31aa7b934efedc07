// Every rule of docs/rules.md, against exchanges that break it and nearly the same ones that do not.
//
// A case is `(v, bad) => exchanges`, where `v` builds correct exchanges in one version. It is tried in the
// newest version that has its rule, or as `{ in: version, exchanges }` in another.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { projectRoot } from "../support/binaries.mjs";
import { lens, rules } from "../support/cli.mjs";
import { harFile } from "../support/har.mjs";
import cards from "./rules/cards.mjs";
import conduct from "./rules/conduct.mjs";
import { dialect } from "./rules/dialects.mjs";
import { ALLOWED, VARIANTS } from "./rules/edges.mjs";
import payloads from "./rules/payloads.mjs";
import streams from "./rules/streams.mjs";

const VERSIONS = ["0.1", "0.2", "0.3", "1.0"];
const CASES = { ...cards, ...payloads, ...conduct, ...streams };
/** These need a key, and are covered by signatures.test.mjs. */
const ELSEWHERE = ["card.signature-invalid", "card.signature-not-canonical"];
/** The version has no such request, so whoever makes it is speaking a later one. */
const UNSAYABLE = { "card.extended-open": "0.1" };

const reference = readFileSync(join(projectRoot, "docs/rules.md"), "utf8");
const RULES = [...reference.matchAll(/^\| `(.+?)` \| (\w+) \| (.+?) \|/gm)].map(([, id, severity, versions]) => {
  const [first, last = first] = versions === "all" ? ["0.1", "1.0"] : versions.split(" to ");
  return { id, severity, first, last };
});

async function findingsOf(exchanges) {
  const { code, stdout, stderr } = await lens("check", harFile([exchanges].flat()), "-o", "json");
  const { findings } = JSON.parse(stdout);
  assert.ok(findings, stdout + stderr);
  assert.equal(code, findings.some(({ severity }) => severity === "error") ? 1 : 0);
  return findings;
}

const ids = (findings) => [...new Set(findings.map(({ rule }) => rule))];

test("every rule has a case, and every case a rule", () => {
  assert.deepEqual([...Object.keys(CASES), ...ELSEWHERE].sort(), RULES.map(({ id }) => id).sort());
});

describe("rules", { concurrency: 2 }, () => {
  for (const { id, severity, first, last } of RULES.filter(({ id }) => id in CASES)) {
    const { exchanges = CASES[id], in: version = last } = CASES[id];
    const found = (own, bad) => findingsOf(exchanges(dialect(own), bad));

    test(`${id} is found in ${version}, alone, and only where the fault is`, async () => {
      const [bad, good] = [await found(version, true), await found(version, false)];
      assert.deepEqual(
        good.filter((finding) => finding.severity !== "note"),
        [],
      );
      assert.deepEqual(
        ids(bad).filter((rule) => !ids(good).includes(rule)),
        [id],
      );
      assert.equal(bad.find(({ rule }) => rule === id).severity, severity);
    });

    const neighbours = [VERSIONS[VERSIONS.indexOf(first) - 1], VERSIONS[VERSIONS.indexOf(last) + 1]];
    for (const outside of neighbours.filter((own) => own && own !== UNSAYABLE[id])) {
      test(`${id} is not applied to ${outside}`, async () => {
        assert.ok(!ids(await found(outside, true)).includes(id));
      });
    }
  }
});

describe("at the edges of the rules", { concurrency: 2 }, () => {
  const faults = async (exchanges) => [...new Set(rules({ findings: await findingsOf(exchanges) }))];

  for (const [name, exchanges] of Object.entries(ALLOWED)) {
    test(`${name} is no fault`, async () => assert.deepEqual(await faults(exchanges), []));
  }

  for (const [id, variants] of Object.entries(VARIANTS)) {
    for (const [name, exchanges] of Object.entries(variants)) {
      test(`${name} is ${id}, alone`, async () => assert.deepEqual(await faults(exchanges), [id]));
    }
  }
});
