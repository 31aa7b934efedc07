// TLS, proxies, and where credentials may travel. 127.0.0.2 plays the other host.

import assert from "node:assert/strict";
import http from "node:http";
import https from "node:https";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { after, describe, test } from "node:test";
import { BINDINGS, startReferenceAgent } from "../support/agents.mjs";
import { sql } from "../support/capture.mjs";
import { makeCertificates } from "../support/certificates.mjs";
import { lens, recorded, rules, scratchFile, startLensWith } from "../support/cli.mjs";
import { demands } from "../support/protected-agent.mjs";
import { SCOPE, startProvider } from "../support/provider.mjs";
import { CARD_PATH, card, completed, scriptedAgent } from "../support/scripted-agent.mjs";
import { during, serve } from "../support/servers.mjs";
import { AS_SERVICE, assertEchoed, guards, HELLO } from "./sign-in/guards.mjs";

const agent = await startReferenceAgent("js-1.0");
after(agent.stop);
const guard = guards(agent);

const [tls, strangers] = [makeCertificates(), makeCertificates()];
const TRUSTING = ["--cacert", tls.authority.certFile];
const showing = ({ client }) => ["--cert", client.certFile, "--cert-key", client.keyFile];
const ELSEWHERE = { host: "127.0.0.2" };
const CREDENTIALS = ["--bearer", "canary-token", "--api-key", "canary-key", "--svc-param", "X-Team:canary-team"];

const contexts = (file, member) =>
  sql(file, `SELECT json_extract(head, '$.context.${member}') FROM frames WHERE kind = 'request'`).flat();

const sendJson = (response, value) =>
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(value));

describe("TLS", { concurrency: 2 }, () => {
  for (const binding of Object.keys(BINDINGS)) {
    const send = (url, ...flags) => recorded("send", "-a", url, HELLO, "--transport", binding, ...flags);

    test(`a private authority is trusted on ${binding}, and --insecure is warned of and recorded`, async (t) => {
      const { url } = await guard(t, demands.nothing(), { tls });
      const [trusted, unchecked] = [await send(url, TRUSTING), await send(url, "--insecure")];
      for (const result of [trusted, unchecked]) assertEchoed(result);
      assert.match(unchecked.stderr, /Warning: .*not verified/);
      assert.deepEqual(contexts(trusted.file, "insecure"), [null, null]);
      assert.deepEqual(contexts(unchecked.file, "insecure"), [1, 1]);
    });

    test(`a client certificate is shown on ${binding}, and its fingerprint recorded`, async (t) => {
      const { url } = await guard(t, demands.certificate(), { tls });
      const result = await send(url, TRUSTING, showing(tls));
      assertEchoed(result);
      const [fingerprint] = contexts(result.file, "certificate");
      assert.match(fingerprint, /^[0-9a-f]{8}$/);
      assert.deepEqual(
        result.shown.exchanges.map(({ credentials }) => credentials.map((used) => used.fingerprint)),
        [[fingerprint], [fingerprint]],
      );
      assert.deepEqual(rules(result.shown), []);
    });
  }

  test("an unknown authority gets no request, and the remedy is named", async (t) => {
    const { url, requests } = await guard(t, demands.nothing(), { tls });
    for (const flags of [[], ["--cacert", strangers.authority.certFile]]) {
      const { code, stderr } = await lens("send", "-a", url, HELLO, CREDENTIALS, flags);
      assert.match(stderr, /Could not trust[\s\S]*--cacert/);
      assert.deepEqual([code, requests], [3, []]);
    }
  });

  test("a missing client certificate is asked for, and a stranger's gets no further", async (t) => {
    const { url, requests } = await guard(t, demands.certificate(), { tls });
    const missing = await lens("card", "get", "-a", url, TRUSTING);
    assert.match(missing.stderr, /wants a client certificate/);
    assert.equal(missing.code, 4);
    assert.notEqual((await lens("card", "get", "-a", url, TRUSTING, showing(strangers))).code, 0);
    assert.deepEqual(requests, []);
  });

  test("the key may be in the certificate's file, and unusable files are a mistake in the arguments", async (t) => {
    const { url } = await guard(t, demands.certificate(), { tls });
    const send = (...flags) => lens("send", "-a", url, HELLO, ...flags);
    assertEchoed(await send(TRUSTING, "--cert", scratchFile("both.pem", tls.client.key + tls.client.cert)));
    for (const flags of [
      ["--cacert", scratchFile("empty.pem", "Not a certificate")],
      [...TRUSTING, "--cert", tls.client.certFile],
      [...TRUSTING, "--cert", tls.client.certFile, "--cert-key", strangers.client.keyFile],
    ]) {
      const { code, stderr } = await send(flags);
      assert.equal(code, 2, stderr);
    }
  });
});

describe("a proxy from the environment", { concurrency: 2 }, () => {
  const NAME = "agent.invalid";
  const renamed = (text) => text.replaceAll("127.0.0.1", NAME);
  const editCard = (own) => JSON.parse(renamed(JSON.stringify(own)));

  /** It alone knows that the name means this machine. */
  async function proxy(t) {
    const asked = [];
    const server = http.createServer((request, response) => {
      asked.push(request.url);
      const { method, headers } = request;
      const pass = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      request.pipe(http.request(request.url, { hostname: "127.0.0.1", method, headers, agent: false }, pass));
    });
    server.on("connect", (request, socket) => {
      asked.push(request.url);
      const onward = connect(request.url.split(":")[1], "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
      pipeline(socket, onward, socket, () => {});
    });
    const url = await serve(t, server);
    const env = { HTTP_PROXY: url, http_proxy: url, HTTPS_PROXY: url, https_proxy: url, NO_PROXY: "", no_proxy: "" };
    return { asked, lens: (...args) => startLensWith(env, ...args).done };
  }

  for (const [binding, options] of [...Object.keys(BINDINGS).map((name) => [name, { tls }]), ["rest", {}]]) {
    test(`carries the card and ${binding} over ${options.tls ? "HTTPS" : "HTTP"}`, async (t) => {
      const [{ url }, through] = [
        await guard(t, demands.bearer("canary-token"), { ...options, editCard }),
        await proxy(t),
      ];
      assertEchoed(
        await through.lens("send", "-a", renamed(url), HELLO, "--transport", binding, CREDENTIALS, TRUSTING),
      );
      assert.ok(through.asked.length > 0 && through.asked.every((target) => target.includes(NAME)));
    });
  }

  test("is not used for loopback", async (t) => {
    const through = await proxy(t);
    assertEchoed(await through.lens("send", "-a", agent.url, HELLO));
    assert.deepEqual(through.asked, []);
  });
});

describe("credentials", { concurrency: 2 }, () => {
  const assertNoCredentials = ({ requests }) => assert.doesNotMatch(JSON.stringify(requests), /canary/);

  for (const [where, homeOptions, otherOptions] of [
    ["to another host", {}, ELSEWHERE],
    ["down from HTTPS to HTTP", { tls }, {}],
  ]) {
    const home = (t, answer) =>
      serve(t, homeOptions.tls ? https.createServer(tls.server, answer) : http.createServer(answer));

    test(`do not follow a card ${where}, until the user confirms the endpoint`, async (t) => {
      const other = await guard(t, demands.bearer("canary-token"), otherOptions);
      const url = await home(t, (_, response) => sendJson(response, other.card));
      const send = (...flags) => lens("send", "-a", url, HELLO, TRUSTING, CREDENTIALS, flags);
      for (const binding of Object.keys(BINDINGS)) {
        const { code, stderr } = await send("--transport", binding);
        assert.notEqual(code, 0);
        assert.match(stderr, /Nothing was sent there[\s\S]*--endpoint/);
      }
      assert.deepEqual(other.requests, []);
      assertEchoed(await send("--endpoint", `${other.url}/`));
    });

    test(`do not follow the card's redirect ${where}`, async (t) => {
      const other = await guard(t, demands.nothing(), otherOptions);
      const url = await home(t, (_, response) => response.writeHead(307, { location: other.url + CARD_PATH }).end());
      await lens("send", "-a", `${url.replace("//", "//ada:canary-password@")}/?key=canary-query`, HELLO, TRUSTING);
      await lens("send", "-a", url, HELLO, TRUSTING, CREDENTIALS);
      assert.deepEqual(
        other.requests.map(({ url, headers }) => [url, headers.authorization]),
        Array(2).fill([CARD_PATH, undefined]),
      );
      assertNoCredentials(other);
    });

    test(`do not follow a call's redirect ${where}`, async (t) => {
      const other = await guard(t, demands.nothing(), otherOptions);
      const url = await home(t, (_, response) => response.writeHead(307, { location: `${other.url}/` }).end());
      const { code } = await lens("send", "--endpoint", url, "--transport", "jsonrpc", HELLO, TRUSTING, CREDENTIALS);
      assert.deepEqual([code, other.requests], [1, []]);
    });

    test(`do not follow a card's token URL or issuer ${where}, until the user names it`, async (t) => {
      const provider = await during(t, startProvider(otherOptions));
      let url;
      for (const demand of [demands.oauth(provider, "clientCredentials"), demands.openId(provider)]) {
        ({ url } = await guard(t, demand, { ...homeOptions, openCard: true }));
        const { code, stderr } = await lens("send", "-a", url, HELLO, TRUSTING, AS_SERVICE);
        assert.match(stderr, /Nothing was sent there/);
        assert.deepEqual([code, provider.requests], [4, []]);
      }
      assertEchoed(
        await lens("send", "-a", url, HELLO, TRUSTING, AS_SERVICE, "--issuer", provider.url, "--scope", SCOPE),
      );
    });

    test(`do not follow the metadata that a card points at ${where}`, async (t) => {
      const provider = await during(t, startProvider(otherOptions));
      const url = await home(t, (request, response) => {
        const main = { openIdConnectSecurityScheme: { openIdConnectUrl: `${url}/.well-known/openid-configuration` } };
        const metadata = { issuer: url, token_endpoint: provider.tokenUrl };
        sendJson(response, request.url === CARD_PATH ? card(url, { securitySchemes: { main } }) : metadata);
      });
      const { code } = await lens("send", "-a", url, HELLO, TRUSTING, AS_SERVICE);
      assert.deepEqual([code, provider.requests], [4, []]);
    });
  }

  test("follow a card to another host if there are none", async (t) => {
    const other = await guard(t, demands.nothing(), ELSEWHERE);
    const { url } = await guard(t, demands.nothing(), { editCard: () => other.card });
    assertEchoed(await lens("send", "-a", url, HELLO));
  });

  test("a client certificate and --insecure stay with their host", async (t) => {
    const other = await guard(t, demands.certificate(), { ...ELSEWHERE, tls });
    const redirect = (_, response) => response.writeHead(307, { location: other.url + CARD_PATH }).end();
    for (const answer of [redirect, (_, response) => sendJson(response, other.card)]) {
      const url = await serve(t, https.createServer(tls.server, answer));
      const { code } = await lens("send", "-a", url, HELLO, "--insecure", TRUSTING, showing(tls));
      assert.notEqual(code, 0);
    }
    assert.deepEqual(other.requests, []);
  });

  test("a client's secret is not sent over plain HTTP beyond this machine", async () => {
    const flags = [...AS_SERVICE, "--token-url", "http://provider.invalid/token"];
    const { code, stderr } = await lens("send", "-a", agent.url, HELLO, flags);
    assert.match(stderr, /plain HTTP/);
    assert.equal(code, 4);
  });
});

test("a card that would send credentials to another host is the only call, and says so", async (t) => {
  const other = await guard(t, demands.nothing(), ELSEWHERE);
  const { url } = await scriptedAgent(t, completed, () => other.card);
  const { code, stderr, shown } = await recorded("send", "-a", url, "--text", "hi", "--bearer", "canary-bearer");
  assert.deepEqual([code, shown.exchanges.length, other.requests], [4, 1, []]);
  assert.match(stderr, /would send your credentials elsewhere/);
});
