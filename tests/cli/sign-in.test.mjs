// Each way of signing in, on discovery and on all three bindings. trust.test.mjs has TLS, and where credentials may go.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { after, describe, test } from "node:test";
import { BINDINGS, startReferenceAgent } from "../support/agents.mjs";
import { json, lens, newRecording, recorded, rules, scratchFile, startLens, startLensWith } from "../support/cli.mjs";
import { demands } from "../support/protected-agent.mjs";
import { APP, playUser, SCOPE, startProvider } from "../support/provider.mjs";
import { during } from "../support/servers.mjs";
import { AS_SERVICE, assertEchoed, guards, HELLO } from "./sign-in/guards.mjs";

const agent = await startReferenceAgent("js-1.0");
after(agent.stop);
const guard = guards(agent);

const SECRET = "s3cret+/=&value";
const OPEN = { openCard: true };
const printing = (text) => `printf '%s\\n' '${text}'`;

const providerFor = (t, options) => during(t, startProvider(options));

/** Runs a command, and visits each URL that it asks the user to. */
async function withUser(args, manner) {
  const { child, done } = startLens(...args);
  const visits = [];
  child.stderr.on("data", (chunk) => {
    const url = String(chunk).match(/^Sign in at: (\S+)/m)?.[1];
    if (url) visits.push({ url: new URL(url), page: playUser(url, manner) });
  });
  const result = await done;
  await Promise.all(visits.map(({ page }) => page));
  return { ...result, prompts: visits.map(({ url }) => url) };
}

describe("a credential that the user has", { concurrency: 2 }, () => {
  const key = (location, name) => demands.apiKey(location, name, SECRET);
  const WAYS = {
    "an API key in the header that the card names": [key("header", "X-Team"), ["--api-key", SECRET], OPEN],
    "an API key in the query": [key("query", "team"), ["--api-key", SECRET], OPEN],
    "an API key in a cookie": [key("cookie", "team"), ["--api-key", SECRET], OPEN],
    "an API key for the card too": [key("header", "X-API-Key"), ["--api-key", SECRET]],
    "a secret header": [key("header", "X-Team"), ["--secret-header", `X-Team: ${SECRET}`]],
    "a service parameter": [key("header", "X-Team"), ["--svc-param", `X-Team:${SECRET}`]],
    "a password with a colon": [demands.basic("ada", "pa:ss wörd"), ["--basic", "ada:pa:ss wörd"]],
    "a bearer token": [demands.bearer(SECRET), ["--bearer", SECRET]],
    "a bearer token pasted with its scheme": [demands.bearer(SECRET), ["--bearer", `Bearer ${SECRET}`]],
    "a token command": [demands.bearer(SECRET), ["--token-command", printing(SECRET)]],
  };
  for (const [name, [demand, flags, options]] of Object.entries(WAYS)) {
    test(`${name} is taken on every binding`, async (t) => {
      const [{ url, requests }, file] = [await guard(t, demand, options), newRecording()];
      for (const binding of Object.keys(BINDINGS)) {
        assertEchoed(await lens("send", "-a", url, HELLO, "--transport", binding, flags, "--record", file));
      }
      assert.deepEqual(
        requests.map(({ admitted }) => admitted),
        Array(6).fill(true),
      );
      assert.deepEqual(rules(await json("show", file)), []);
    });
  }

  test("a password or a key in the address is used, and left out of the agent's name", async (t) => {
    const basic = await guard(t, demands.basic("ada", "p@ss"));
    const query = await guard(t, key("query", "api_key"));
    for (const address of [
      basic.url.replace("//", "//ada:p%40ss@"),
      `${query.url}/?api_key=${encodeURIComponent(SECRET)}`,
    ]) {
      const result = await recorded("send", "-a", address, HELLO);
      assertEchoed(result);
      assert.doesNotMatch(result.shown.agents[0].url, /ada|s3cret/);
    }
  });

  test("the environment stands in for the flags", async (t) => {
    const { url } = await guard(t, demands.basic("ada", SECRET));
    assertEchoed(await startLensWith({ A2A_LENS_BASIC: `ada:${SECRET}` }, "send", "-a", url, HELLO).done);
  });

  test("what cannot be sent is refused before any call, and is not repeated", async (t) => {
    const { url, requests } = await guard(t, demands.nothing());
    for (const flags of [
      ["--bearer", "s3cret\nX-More: 1"],
      ["--basic", "s3cret"],
      ["--secret-header", "bad name:s3cret"],
      ["--bearer", "s3cret", "--basic", "ada:s3cret"],
    ]) {
      const { code, stderr } = await lens("send", "-a", url, HELLO, flags);
      assert.deepEqual([code, stderr.includes("s3cret")], [2, false], stderr);
    }
    assert.deepEqual(requests, []);
  });
});

describe("a token command", { concurrency: 2 }, () => {
  const counting = (name) => {
    const log = scratchFile(`${name}.log`, "");
    const script = scratchFile(`${name}.sh`, `echo run >>'${log}'; echo "token-number-$(grep -c run '${log}')"`);
    return { flags: ["--token-command", `sh '${script}'`], runs: () => readFileSync(log, "utf8").match(/run/g).length };
  };

  test("is run once for many calls", async (t) => {
    const [{ url }, { flags, runs }] = [await guard(t, demands.bearer("token-number-1")), counting("once")];
    assertEchoed(await lens("send", "-a", url, HELLO, "--poll", "--poll-interval", "50ms", flags));
    assert.equal(runs(), 1);
  });

  for (const [what, options] of [
    ["the card", {}],
    ["a call", OPEN],
  ]) {
    test(`is run again when ${what} is refused`, async (t) => {
      const [{ url }, { flags, runs }] = [await guard(t, demands.bearer("token-number-2"), options), counting(what)];
      assertEchoed(await lens("send", "-a", url, HELLO, flags));
      assert.equal(runs(), 2);
    });
  }

  test("that fails, or prints more than a token, says so and calls nobody", async (t) => {
    const { url, requests } = await guard(t, demands.bearer(SECRET));
    for (const [command, why] of [
      ["sh -c 'echo Log in first >&2; exit 3'", /Log in first/],
      ["printf 's3cret\\nmore\\n'", /printed 2 lines/],
      ["true", /printed 0 lines/],
    ]) {
      const { code, stderr } = await lens("send", "-a", url, HELLO, "--token-command", command);
      assert.match(stderr, why);
      assert.deepEqual([code, stderr.includes("s3cret")], [4, false]);
    }
    assert.deepEqual(requests, []);
  });
});

describe("OAuth", { concurrency: 3 }, () => {
  const asApp = (flow) => ["--oauth", flow, "--client-id", APP.id];

  test("client credentials from the card's token URL work on every binding", async (t) => {
    const provider = await providerFor(t);
    const { url } = await guard(t, demands.oauth(provider, "clientCredentials"), OPEN);
    for (const binding of Object.keys(BINDINGS)) {
      assertEchoed(await lens("send", "-a", url, HELLO, "--transport", binding, AS_SERVICE));
    }
    assert.deepEqual(provider.grants, Array(3).fill("client_credentials"));
  });

  test("a protected card needs the provider to be named, as an issuer or by its token URL", async (t) => {
    const provider = await providerFor(t);
    const { url } = await guard(t, demands.oauth(provider, "clientCredentials"));
    const send = (...flags) => lens("send", "-a", url, HELLO, AS_SERVICE, "--scope", SCOPE, flags);
    assertEchoed(await send("--issuer", provider.url));
    assertEchoed(await send("--token-url", provider.tokenUrl));
    const { code, stderr } = await send();
    assert.equal(code, 4);
    assert.match(stderr, /--issuer/);
  });

  test("the provider's refusal is passed on", async (t) => {
    const provider = await providerFor(t);
    const { url } = await guard(t, demands.oauth(provider, "clientCredentials"), OPEN);
    const { code, stderr } = await lens("send", "-a", url, HELLO, AS_SERVICE.with(-1, "wrong-secret"));
    assert.match(stderr, /invalid_client/);
    assert.deepEqual([code, provider.grants], [4, []]);
  });

  test("the authorization code comes back from the browser, with PKCE", async (t) => {
    const provider = await providerFor(t);
    const { url } = await guard(t, demands.oauth(provider, "authorizationCode"), OPEN);
    const result = await withUser(["send", "-a", url, HELLO, "--transport", "grpc", asApp("authorization-code")]);
    assertEchoed(result);
    assert.deepEqual(
      [result.prompts.map((prompt) => prompt.searchParams.get("code_challenge_method")), provider.grants],
      [["S256"], ["authorization_code"]],
    );
  });

  test("a callback with another state is not believed, and a user who cancels is reported", async (t) => {
    const provider = await providerFor(t);
    const { url } = await guard(t, demands.oauth(provider, "authorizationCode"), OPEN);
    const { child, done } = startLens("send", "-a", url, HELLO, asApp("authorization-code"));
    const prompt = new URL(String((await once(child.stderr, "data"))[0]).match(/http\S+/)[0]);
    const forged = await fetch(`${prompt.searchParams.get("redirect_uri")}?code=forged&state=other`);
    assert.equal(forged.ok, false);
    await playUser(prompt, { refuse: true });
    const { code, stderr } = await done;
    assert.match(stderr, /access_denied/);
    assert.deepEqual([code, provider.requests.includes("/token")], [4, false]);
  });

  test("the device code is shown, and the token collected once the user agrees", async (t) => {
    const provider = await providerFor(t);
    const { url } = await guard(t, demands.oauth(provider, "deviceCode"), OPEN);
    const result = await withUser(["send", "-a", url, HELLO, "--transport", "rest", asApp("device-code")]);
    assertEchoed(result);
    assert.match(result.stderr, /^Code: [A-Z]{4}-[A-Z]{4}$/m);
    assert.deepEqual(provider.grants, ["device_code"]);
  });

  test("OpenID Connect finds the provider, and asks for the scopes that the card requires", async (t) => {
    const provider = await providerFor(t);
    const { url } = await guard(t, demands.openId(provider), OPEN);
    assertEchoed(await withUser(["send", "-a", url, HELLO, asApp("authorization-code")]));
    assertEchoed(await lens("send", "-a", url, HELLO, AS_SERVICE));
    assert.equal(provider.requests[0], "/.well-known/openid-configuration");
  });

  test("a token that runs out during a task is refreshed without the user", async (t) => {
    const provider = await providerFor(t, { tokenLife: 2 });
    const { url } = await guard(t, demands.oauth(provider, "authorizationCode"), OPEN);
    const polling = ["--text", "slow 3", "--poll", "--poll-interval", "200ms"];
    const { code, stdout, stderr, prompts } = await withUser(["send", "-a", url, polling, asApp("authorization-code")]);
    assert.deepEqual([code, prompts.length], [0, 1], stderr);
    assert.match(stdout, /State: completed/);
    assert.deepEqual([...new Set(provider.grants)], ["authorization_code", "refresh_token"]);
  });

  for (const binding of Object.keys(BINDINGS)) {
    test(`a token that is refused on ${binding} is replaced`, async (t) => {
      const provider = await providerFor(t);
      const demand = demands.oauth(provider, "clientCredentials");
      const admits = async (request) => {
        if (provider.tokens.length === 1) await provider.revokeAccessTokens();
        return demand.admits(request);
      };
      const { url } = await guard(t, { ...demand, admits }, OPEN);
      const result = await recorded("send", "-a", url, HELLO, "--transport", binding, AS_SERVICE);
      assertEchoed(result);
      const { tasks, problems } = result.shown;
      assert.deepEqual(
        [provider.grants.length, tasks.length, problems.map(({ kind }) => kind)],
        [2, 1, ["workaround"]],
      );
    });
  }

  test("a new token is tried only once after a 401, and not at all after a 403", async (t) => {
    for (const [status, tries] of [
      [401, 2],
      [403, 1],
    ]) {
      for (const binding of ["jsonrpc", "grpc"]) {
        const provider = await providerFor(t);
        const { url } = await guard(t, { ...demands.oauth(provider, "clientCredentials"), admits: () => status }, OPEN);
        const { code } = await lens("send", "-a", url, HELLO, "--transport", binding, AS_SERVICE);
        assert.deepEqual([status, binding, code, provider.grants.length], [status, binding, 4, tries]);
      }
    }
  });
});

describe("a refusal", { concurrency: 2 }, () => {
  for (const status of [401, 403]) {
    for (const where of ["the card", ...Object.keys(BINDINGS)]) {
      test(`${status} for ${where} says to sign in, and shows the challenge`, async (t) => {
        const isCall = where in BINDINGS;
        const { url } = await guard(t, { ...demands.bearer(SECRET), admits: () => status }, { openCard: isCall });
        const send = (...flags) => lens("send", "-a", url, HELLO, isCall ? ["--transport", where] : [], flags);
        const [without, wrong] = [await send("-o", "json"), await send("-o", "json", "--bearer", "wrong-token")];
        for (const { code, stderr } of [without, wrong]) {
          assert.equal(code, 4);
          for (const told of [/sign in/i, /Bearer realm="agents"/, /^Try: --bearer/m]) assert.match(stderr, told);
          assert.doesNotMatch(stderr, /not found/i);
        }
        assert.equal(JSON.parse(wrong.stdout).error.code, "A2ACLI_ERR_AUTH_FAILED");
        if (status === 401) assert.equal(JSON.parse(without.stdout).error.code, "A2ACLI_ERR_CREDENTIALS_MISSING");
      });
    }
  }
});

test("the recording says who was called, when, and with which credential", async (t) => {
  const [{ url }, file, start] = [await guard(t, demands.nothing()), newRecording(), Date.now()];
  const first = ["--bearer", "first-token"];
  for (const flags of [first, [...first, "--transport", "grpc"], ["--bearer", "other-token"], ["--api-key", "k"], []]) {
    assertEchoed(await lens("send", "-a", url, HELLO, flags, "--record", file));
  }
  const sends = (await json("show", file)).exchanges.filter(({ operation }) => operation === "send");
  assert.deepEqual(
    sends.map(({ credentials }) => credentials.map(({ place }) => place)),
    [["authorization"], ["authorization"], ["authorization"], ["x-api-key"], []],
  );
  const [one, same, other] = sends.map(({ credentials }) => credentials[0]?.fingerprint);
  assert.match(one, /^[0-9a-f]{8}$/);
  assert.deepEqual([same === one, other === one, sends[0].url], [true, false, `${url}/`]);
  assert.ok(sends.every(({ time }) => start <= Date.parse(time) && Date.parse(time) <= Date.now()));
});
