// A guard in front of a reference agent of A2A 1.0, which demands a credential on all three bindings and for the card.

import { once } from "node:events";
import http from "node:http";
import http2 from "node:http2";
import https from "node:https";
import { SCOPE } from "./provider.mjs";
import { CARD_PATH } from "./scripted-agent.mjs";

const GRPC_STATUS = { 401: 16, 403: 7 };

/** Each returns a demand: the card's `scheme`, a `challenge`, and `admits(request)`, true or an HTTP status. */
export const demands = {
  nothing: () => ({ admits: () => true }),
  apiKey: (location, name, value) => ({
    scheme: { apiKeySecurityScheme: { location, name } },
    challenge: `ApiKey name="${name}"`,
    admits: ({ headers, url }) =>
      ({
        header: headers[name.toLowerCase()] === value,
        query: new URL(url, "http://guard").searchParams.get(name) === value,
        cookie: headers.cookie?.split("; ").includes(`${name}=${value}`),
      })[location],
  }),
  basic: (user, password) => ({
    scheme: { httpAuthSecurityScheme: { scheme: "Basic" } },
    challenge: 'Basic realm="agents"',
    admits: ({ headers }) => headers.authorization === `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`,
  }),
  bearer: (token) => bearing({ httpAuthSecurityScheme: { scheme: "Bearer" } }, (given) => given === token),
  /** `flow` is "clientCredentials", "authorizationCode" or "deviceCode". */
  oauth: (provider, flow) => {
    const start = {
      authorizationCode: { authorizationUrl: provider.authorizationUrl, pkceRequired: true },
      deviceCode: { deviceAuthorizationUrl: provider.deviceUrl },
    };
    const fields = { ...start[flow], tokenUrl: provider.tokenUrl, scopes: { [SCOPE]: "Make and read tasks" } };
    return { ...bearing({ oauth2SecurityScheme: { flows: { [flow]: fields } } }, provider.accepts), scopes: [SCOPE] };
  },
  openId: (provider) => ({
    ...bearing({ openIdConnectSecurityScheme: { openIdConnectUrl: provider.discoveryUrl } }, provider.accepts),
    scopes: ["openid", SCOPE],
  }),
  /** Needs the guard's `tls`. The handshake itself fails without a certificate from that authority. */
  certificate: () => ({ scheme: { mtlsSecurityScheme: {} }, needsCertificate: true, admits: () => true }),
};

const bearing = (scheme, accepts) => ({
  scheme,
  challenge: 'Bearer realm="agents"',
  admits: ({ headers }) => headers.authorization?.startsWith("Bearer ") && accepts(headers.authorization.slice(7)),
});

/**
 * `agent` is a started reference agent, which any number of guards can share. `tls` is from `makeCertificates`.
 * `openCard` serves the card to anyone, and `editCard(card)` returns the card to serve.
 * `requests` lists `{ url, headers, admitted }` for all that came.
 */
export async function startProtectedAgent(agent, demand, options = {}) {
  const { host = "127.0.0.1", tls, openCard = false, editCard = (card) => card } = options;
  const [requests, sockets] = [[], new Set()];
  const guarded = (refuse, pass) => async (request, response) => {
    const isCard = request.url.split("?")[0] === CARD_PATH;
    const verdict = (isCard && openCard) || (await demand.admits(request)) || 401;
    requests.push({ url: request.url, headers: request.headers, admitted: verdict === true });
    if (verdict !== true) return refuse(response, verdict, demand.challenge);
    if (!isCard) return pass(agent, request, response);
    const headers = { "content-type": "application/json", "cache-control": "max-age=0", etag: '"1"' };
    response.writeHead(200, headers).end(JSON.stringify(editCard(structuredClone(card))));
  };
  const secure = tls && { ...tls.server, ca: tls.authority.cert, requestCert: demand.needsCertificate };
  const servers = tls
    ? [https.createServer(secure), http2.createSecureServer(secure)]
    : [http.createServer(), http2.createServer()];
  servers[0].on("request", guarded(refuseHttp, passHttp));
  servers[1].on("request", guarded(refuseGrpc, passGrpc));
  for (const server of servers) {
    await once(server.on("connection", (socket) => sockets.add(socket)).listen(0, host), "listening");
  }
  const [url, grpcUrl] = servers.map((server) => `${tls ? "https" : "http"}://${host}:${server.address().port}`);
  const card = await cardFor(agent, demand, { JSONRPC: `${url}/`, "HTTP+JSON": `${url}/rest`, GRPC: grpcUrl });
  const stop = () => {
    for (const server of servers) server.close();
    for (const socket of sockets) socket.destroy();
  };
  return { url, grpcUrl, card, requests, stop };
}

async function cardFor(agent, { scheme, scopes = [] }, urls) {
  const own = await (await fetch(agent.url + CARD_PATH, { headers: { "a2a-version": "1.0" } })).json();
  return {
    ...own,
    name: "Protected agent",
    supportedInterfaces: Object.entries(urls).map(([protocolBinding, url]) => ({
      url,
      protocolBinding,
      protocolVersion: "1.0",
    })),
    securitySchemes: scheme && { main: scheme },
    securityRequirements: scheme && [{ schemes: { main: { list: scopes } } }],
    signatures: undefined,
  };
}

function refuseHttp(response, status, challenge) {
  response.writeHead(status, { "www-authenticate": challenge, "content-type": "text/plain" }).end("Not allowed");
}

function refuseGrpc({ stream }, status, challenge) {
  const trailers = { "grpc-status": GRPC_STATUS[status], "grpc-message": "Not allowed", "www-authenticate": challenge };
  stream.resume().respond({ "content-type": "application/grpc", ...trailers }, { endStream: true });
}

function passHttp(agent, request, response) {
  const { method, headers } = request;
  const onward = http.request(agent.url + request.url, { method, headers, agent: false }, (answer) =>
    answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
  );
  response.on("close", () => onward.destroy());
  request.pipe(onward.on("error", () => response.destroy()));
}

function passGrpc(agent, request, response) {
  const session = http2.connect(`http://127.0.0.1:${agent.port + 1}`).on("error", () => response.destroy());
  const onward = session.request({ ...request.headers, ":scheme": "http", ":path": request.url.split("?")[0] });
  onward.on("response", (headers) => {
    if ("grpc-status" in headers) return response.stream.respond(headers, { endStream: true });
    const { ":status": status, ...rest } = headers;
    onward.pipe(response.writeHead(status, rest));
  });
  onward.on("trailers", (trailers) => response.addTrailers(trailers));
  response.on("close", () => session.destroy());
  request.pipe(onward.on("error", () => response.destroy()));
}
