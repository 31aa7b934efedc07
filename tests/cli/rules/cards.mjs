// Cases for the rules about cards.

import { bearer, bearerRequired, ENDPOINT, ORIGIN, SIGNED_IN, success } from "./dialects.mjs";

const MISSING = { status: 404, reply: "Not found" };
const OLD_PATH = { url: `${ORIGIN}/.well-known/agent.json`, context: { retries: 1 } };

const offering = (v, fields) => {
  const entry = { url: ENDPOINT, protocolBinding: "JSONRPC", protocolVersion: v.version };
  return v.card({ supportedInterfaces: [entry, { ...entry, ...fields }] });
};
const alsoAt = (v, url, transport) => v.card({ additionalInterfaces: [{ url, transport }] });
const signed = (fields) => {
  const header = JSON.stringify({ alg: "ES256", kid: "k1", typ: "JOSE", ...fields });
  return { signatures: [{ protected: Buffer.from(header).toString("base64url"), signature: "c2ln" }] };
};

export default {
  "card.not-found": {
    in: "0.2",
    exchanges: (v, bad) => [v.card({}, MISSING), v.card({}, { ...OLD_PATH, ...(bad && MISSING) })],
  },
  "card.old-path": (v, bad) => (bad ? [v.card({}, MISSING), v.card({}, OLD_PATH)] : v.card()),
  "card.no-endpoint": (v, bad) => v.card(bad && { supportedInterfaces: undefined, url: undefined }),
  "card.unusable-endpoint": (v, bad) => v.cardFor(bad ? "http://0.0.0.0:8000/" : ENDPOINT),
  "card.no-legacy-url": (v, bad) => v.card(!bad && { url: ENDPOINT }),
  "card.no-preferred-transport": (v, bad) => v.card(bad && { preferredTransport: undefined }),
  "card.transport-conflict": (v, bad) => alsoAt(v, ENDPOINT, bad ? "HTTP+JSON" : "JSONRPC"),
  "card.main-not-listed": (v, bad) => alsoAt(v, bad ? `${ORIGIN}/other` : ENDPOINT, "JSONRPC"),
  "card.patch-version": (v, bad) => offering(v, { protocolVersion: bad ? `${v.version}.1` : v.version }),
  "card.no-tls": (v, bad) => {
    const origin = bad ? "http://agent.example" : ORIGIN;
    return { ...v.cardFor(`${origin}/a2a`), url: `${origin}/.well-known/agent-card.json` };
  },
  "card.binding-not-uri": (v, bad) => offering(v, { protocolBinding: bad ? "MQTT" : `${ORIGIN}/mqtt/v1` }),
  "card.extension-unversioned": (v, bad) =>
    v.card({ capabilities: { extensions: [{ uri: `${ORIGIN}/a2a/units${bad ? "" : "/v1"}` }] } }),
  "card.mode-not-media-type": (v, bad) => v.card({ defaultInputModes: [bad ? "text" : "text/plain"] }),
  "card.scheme-shape": (v, bad) => v.card(bad ? { securitySchemes: { bearer: { scheme: "Bearer" } } } : bearer(v)),
  "card.unknown-scheme": (v, bad) => v.card({ ...bearerRequired(v), ...(bad && { securitySchemes: undefined }) }),
  "card.old-security": (v, bad) =>
    v.card({ ...bearer(v), ...(bad ? { security: [{ bearer: [] }] } : { securityRequirements: [] }) }),
  "card.holds-credentials": (v, bad) => v.cardFor(`${ENDPOINT}?${bad ? "api_key" : "team"}=made-up-value`),
  "card.not-cacheable": (v, bad) =>
    v.card({}, { replyHeaders: { "cache-control": "max-age=60", etag: bad ? undefined : '"1"' } }),
  "card.signature-header": (v, bad) => v.card(signed(bad && { kid: undefined })),
  "card.signature-type": (v, bad) => v.card(signed(bad && { typ: "JWT" })),
  "card.extended-open": (v, bad) => {
    const can = v.is1_0 ? { capabilities: { extendedAgentCard: true } } : { supportsAuthenticatedExtendedCard: true };
    const fields = { ...bearer(v), ...can };
    const [extended, more] = [v.cardJson(fields), bad ? {} : SIGNED_IN];
    // Before 0.3 it is a document beside the card, and no method.
    const url = `${ORIGIN}/agent/authenticatedExtendedCard`;
    const asked =
      v.version < "0.3"
        ? v.send(extended, { method: "GET", url, sent: undefined, ...more })
        : v.call("extendedCard", {}, success(extended), more);
    return [v.card(fields), asked];
  },
  "tap.breaks-signature": (v, bad) =>
    v.card(bad && signed(), { context: { capture: { tap: "http://127.0.0.1:9999", machine: "here" } } }),
};
