// `card get --verify`: the SDKs' signatures, and cards that are signed here with node:crypto and then tampered with.

import assert from "node:assert/strict";
import { createHmac, generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { startReferenceAgent } from "../support/agents.mjs";
import { json, lens, recorded, scratchFile } from "../support/cli.mjs";
import { CARD_PATH, card, scriptedAgent } from "../support/scripted-agent.mjs";
import { during } from "../support/servers.mjs";

const KEY_TYPES = {
  ES256: ["ec", { namedCurve: "P-256" }],
  RS256: ["rsa", { modulusLength: 2048 }],
  EdDSA: ["ed25519"],
};
const base64url = (content) => Buffer.from(content).toString("base64url");
const jsonFile = (content) =>
  scratchFile(`${randomUUID()}.json`, typeof content === "string" ? content : JSON.stringify(content));

/** RFC 8785, for JSON whose numbers and strings JavaScript wrote. */
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const names = Object.keys(value).sort();
  return `{${names.map((name) => `${JSON.stringify(name)}:${canonical(value[name])}`)}}`;
}

function makeSigner(alg = "ES256") {
  const { privateKey, publicKey } = generateKeyPairSync(...KEY_TYPES[alg]);
  const jwk = (key) => ({ ...key.export({ format: "jwk" }), kid: "k1" });
  const seal = (input) =>
    sign(alg === "EdDSA" ? null : "sha256", input, { key: privateKey, dsaEncoding: "ieee-p1363" });
  return {
    keys: { keys: [jwk(publicKey)] },
    privateJwk: jwk(privateKey),
    signed(content, header = {}, sealWith = seal) {
      const head = base64url(JSON.stringify({ alg, kid: "k1", typ: "JOSE", ...header }));
      const signature = base64url(sealWith(Buffer.from(`${head}.${base64url(canonical(content))}`)));
      return { ...content, signatures: [{ protected: head, signature }] };
    },
  };
}

const signer = makeSigner();
const PLAIN = card("https://agent.example/", { description: "Grüße, 两个 🌷" });
const GUARDED = {
  ...PLAIN,
  securitySchemes: { main: { httpAuthSecurityScheme: { scheme: "Bearer" } } },
  securityRequirements: [{ schemes: { main: { list: ["tasks"] } } }],
};

/** Adds the recording's findings about signatures as `found`. */
async function verify(address, ...flags) {
  const { code, stdout, shown, file } = await recorded("card", "get", "-a", address, "--verify", flags, "-o", "json");
  const { signature } = JSON.parse(stdout);
  assert.ok(signature, stdout);
  assert.equal(code, signature.status === "valid" ? 0 : 1);
  const found = shown.findings.map(({ rule }) => rule).filter((rule) => /signature-(invalid|not-canonical)/.test(rule));
  return { ...signature, found, file };
}

const verifyFile = (content, keys = signer.keys) => verify(jsonFile(content), "--keys", jsonFile(keys));

describe("the reference agents", { concurrency: 2 }, () => {
  const UNSIGNED_FIELDS = {
    "python-1.0": [],
    "python-0.3": [],
    "python-1.0-compat": [
      "additionalInterfaces",
      "preferredTransport",
      "protocolVersion",
      "securitySchemes",
      "supportsAuthenticatedExtendedCard",
      "url",
    ],
    "js-1.0": ["securitySchemes"],
    "js-1.0-compat": ["securitySchemes"],
  };
  for (const [name, uncovered] of Object.entries(UNSIGNED_FIELDS)) {
    test(`the signature of ${name} verifies, and not once its card is changed`, async (t) => {
      const { url } = await during(t, startReferenceAgent(name));
      const keys = `${url}/.well-known/jwks.json`;
      const result = await verify(url);
      assert.deepEqual(
        [result.status, result.uncovered.sort(), result.keySource, result.keyId],
        [uncovered.length ? "valid-in-part" : "valid", uncovered, keys, "reference-key"],
      );
      const served = await json("card", "get", "-a", url);
      assert.equal((await verify(jsonFile(served), "--keys", keys)).status, result.status);
      assert.equal((await verify(jsonFile({ ...served, name: "Another" }), "--keys", keys)).status, "invalid");
    });
  }
});

describe("a card in the canonical form", { concurrency: 2 }, () => {
  for (const alg of Object.keys(KEY_TYPES)) {
    test(`is valid with ${alg}, whatever its order and spacing`, async () => {
      const own = makeSigner(alg);
      const reordered = Object.fromEntries(Object.entries(own.signed(GUARDED)).reverse());
      const { status, form, found } = await verifyFile(JSON.stringify(reordered, null, 2), own.keys);
      assert.deepEqual([status, form, found], ["valid", "the specification's canonical form", []]);
    });
  }

  test("is valid if any of its signatures is", async () => {
    const signatures = [makeSigner(), signer].flatMap((one) => one.signed(PLAIN).signatures);
    assert.equal((await verifyFile({ ...PLAIN, signatures })).status, "valid");
  });

  test("is told from one that was signed with its defaults left in", async () => {
    const withDefault = { ...PLAIN, capabilities: { streaming: true, extensions: [] } };
    const asServed = await verifyFile(signer.signed(withDefault));
    assert.deepEqual([asServed.status, asServed.found], ["valid", ["card.signature-not-canonical"]]);
    const proper = await verifyFile({ ...signer.signed(PLAIN), ...withDefault });
    assert.deepEqual([proper.status, proper.found], ["valid", []]);
  });
});

describe("tampering", { concurrency: 2 }, () => {
  const good = signer.signed(GUARDED);
  const text = JSON.stringify(good);
  const [entry] = good.signatures;
  const hmac = (secret) => (input) => createHmac("sha256", secret).update(input).digest();
  const INVALID = {
    "a changed name": { ...good, name: "Another" },
    "a changed endpoint": text.replace("agent.example", "other.example"),
    "an added field": { ...good, documentationUrl: "https://other.example/" },
    "an added skill": { ...good, skills: [...good.skills, { ...good.skills[0], id: "more" }] },
    "a capability turned off": { ...good, capabilities: { streaming: false } },
    "a field repeated before the signed one": text.replace("{", '{"name":"Another",'),
    "a field repeated after the signed one": text.replace(/}$/, ',"name":"Another"}'),
    "a field repeated under an escaped name": text.replace("{", '{"n\\u0061me":"Another",'),
    "a nested field repeated": text.replace('"url":', '"url":"https://other.example/","url":'),
    "a removed security requirement": { ...good, securityRequirements: undefined },
    "an emptied list of security requirements": { ...good, securityRequirements: [] },
    "an emptied security requirement": { ...good, securityRequirements: [{}] },
    "a changed header": { ...good, signatures: [{ ...entry, protected: base64url('{"alg":"ES256","kid":"k1"}') }] },
    "alg none": signer.signed(GUARDED, { alg: "none" }, () => ""),
    "HS256 with the public key as its secret": signer.signed(GUARDED, { alg: "HS256" }, hmac(signer.keys.keys[0].x)),
    "another key with the same id": makeSigner().signed(GUARDED),
    "another key, carried in the header": ((own) => own.signed(GUARDED, { jwk: own.keys.keys[0] }))(makeSigner()),
  };
  for (const [name, content] of Object.entries(INVALID)) {
    test(`${name} is invalid`, async () => {
      const { status, form, found } = await verifyFile(content);
      assert.deepEqual([status, form, found], ["invalid", null, ["card.signature-invalid"]]);
    });
  }

  // The SDKs drop these before they verify, so the signature holds for the rest.
  const UNCOVERED = {
    "an unknown field": { novelty: "Trust me" },
    "the endpoint of 0.3": { url: "https://other.example/" },
    "an unknown field in a skill": { skills: [{ ...good.skills[0], novelty: "Trust me" }] },
    "an empty requirement, which makes signing in optional": {
      securityRequirements: [...good.securityRequirements, {}],
    },
    "a requirement with no scopes": {
      securityRequirements: [...good.securityRequirements, { schemes: { other: {} } }],
    },
    "a scheme with no fields": { securitySchemes: { ...good.securitySchemes, other: { mtlsSecurityScheme: {} } } },
  };
  for (const [name, fields] of Object.entries(UNCOVERED)) {
    test(`adding ${name} is named as not covered`, async () => {
      const { status, uncovered } = await verifyFile({ ...good, ...fields });
      assert.deepEqual([status, uncovered], ["valid-in-part", Object.keys(fields)]);
    });
  }

  test("a shared secret in the key set verifies nothing", async () => {
    const keys = { keys: [{ kty: "oct", kid: "k1", k: base64url("shared") }, ...signer.keys.keys] };
    assert.equal((await verifyFile(signer.signed(PLAIN, { alg: "HS256" }, hmac("shared")), keys)).status, "invalid");
  });
});

describe("keys", { concurrency: 2 }, () => {
  /** An agent whose card names its own `/keys`, which `answer` serves. */
  const publishing = (t, answer, change = {}) =>
    scriptedAgent(t, answer, (origin) => ({ ...signer.signed(card(origin), { jku: `${origin}/keys` }), ...change }));

  test("an unsigned card says so", async () => {
    const { status, found } = await verifyFile(PLAIN);
    assert.deepEqual([status, found], ["unsigned", []]);
  });

  test("they are fetched only when asked for, and the recording alone tells the verdict again", async (t) => {
    const agent = await publishing(t, (call) => call.json(signer.keys), { name: "Another" });
    assert.match((await lens("card", "get", "-a", agent.url)).stdout, /not verified/);
    assert.deepEqual(agent.calls, []);
    const { status, keySource, file } = await verify(agent.url);
    assert.deepEqual([status, keySource], ["invalid", `${agent.url}/keys`]);
    agent.stop();
    const { code, stdout } = await lens("check", file);
    assert.match(stdout, /error card\.signature-invalid/);
    assert.equal(code, 1);
  });

  for (const [name, answer] of Object.entries({
    "a 404": (call) => call.send(404, "text/plain", "Not found"),
    "a page that is no key set": (call) => call.send(200, "text/html", "<p>Sign in</p>"),
    "a broken connection": (call) => call.drop(),
    "a set without the key's id": (call) => call.json({ keys: [{ ...signer.keys.keys[0], kid: "k2" }] }),
  })) {
    test(`after ${name} the key is unavailable, and the card is not blamed`, async (t) => {
      const { status, found } = await verify((await publishing(t, answer)).url);
      assert.deepEqual([status, found], ["key-unavailable", []]);
    });
  }

  test("the user's keys count, and not the card's", async (t) => {
    const agent = await publishing(t, (call) => call.json(signer.keys));
    assert.equal((await verify(agent.url, "--keys", jsonFile(makeSigner().keys))).status, "invalid");
    assert.deepEqual(agent.calls, []);
  });

  test("a signature that names no key set needs --keys", async () => {
    const { code, stderr } = await lens("card", "get", "-a", jsonFile(signer.signed(PLAIN)), "--verify");
    assert.match(stderr, /no key to verify with/);
    assert.equal(code, 2);
  });

  test("another server that has the keys gets no credentials, and no call from a check", async (t) => {
    const keeper = await scriptedAgent(t, (call) => call.json(signer.keys), null);
    const agent = await scriptedAgent(
      t,
      (call) => call.error(-32601),
      (origin) => signer.signed(card(origin), { jku: `${keeper.url}/keys` }),
    );
    await lens("check", "-a", agent.url);
    assert.equal(keeper.calls.length, 0);
    assert.equal((await verify(agent.url + CARD_PATH, "--bearer", "canary-token")).status, "valid");
    assert.deepEqual(
      keeper.calls.map(({ request }) => request.headers.authorization),
      [undefined],
    );
  });

  test("asking for the extended card does not make an unsigned one pass", async (t) => {
    const cardAt = (origin) => card(origin, { capabilities: { extendedAgentCard: true } });
    const { url } = await scriptedAgent(t, (call) => call.result(PLAIN), cardAt);
    assert.equal((await lens("card", "get", "-a", url, "--extended")).code, 0);
    assert.equal((await lens("card", "get", "-a", url, "--extended", "--verify")).code, 2);
  });

  test("the private part of a key file is not recorded", async () => {
    const { status, file } = await verifyFile(signer.signed(PLAIN), signer.privateJwk);
    const written = readFileSync(file, "latin1");
    const { x, d } = signer.privateJwk;
    assert.deepEqual([status, written.includes(x), written.includes(d)], ["valid", true, false]);
  });
});
