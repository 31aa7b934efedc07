// A real OAuth 2 and OpenID Connect provider on loopback, and a user who visits it.

import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { installed } from "./agents.mjs";

const { default: Provider } = await import(join(installed, "js-provider/node_modules/oidc-provider/lib/index.js"));

/** For client credentials. */
export const SERVICE = { id: "service", secret: "canary-client-secret-7d41" };
/** For the browser and the device code. It has no secret, and must use PKCE. */
export const APP = { id: "app" };
export const SCOPE = "tasks";
const MAX_PAGES = 20;

const CLIENTS = [
  { client_id: SERVICE.id, client_secret: SERVICE.secret, grant_types: ["client_credentials"], response_types: [] },
  {
    client_id: APP.id,
    application_type: "native",
    token_endpoint_auth_method: "none",
    redirect_uris: ["http://127.0.0.1/callback"],
    grant_types: ["authorization_code", "refresh_token", "urn:ietf:params:oauth:grant-type:device_code"],
  },
];

/**
 * `grants` lists the type of each grant that was made, and `tokens` every access and refresh token.
 * `tokenLife` is in seconds.
 */
export async function startProvider({ host = "127.0.0.1", tokenLife = 600 } = {}) {
  const server = createServer();
  await once(server.listen(0, host), "listening");
  const url = `http://${host}:${server.address().port}`;
  const provider = new Provider(url, configuration(url, tokenLife));
  const [grants, tokens, requests] = [[], [], []];
  provider.on("grant.success", ({ oidc, body }) => {
    grants.push(oidc.params.grant_type.split(":").at(-1));
    tokens.push(...[body.access_token, body.refresh_token].filter(Boolean));
  });
  server.on("request", (request) => requests.push(request.url)).on("request", provider.callback());
  const find = async (token) => (await provider.AccessToken.find(token)) ?? provider.ClientCredentials.find(token);
  return {
    url,
    tokenUrl: `${url}/token`,
    authorizationUrl: `${url}/auth`,
    deviceUrl: `${url}/device/auth`,
    discoveryUrl: `${url}/.well-known/openid-configuration`,
    grants,
    tokens,
    requests,
    accepts: async (token) => Boolean((await find(token))?.scopes.has(SCOPE)),
    /** Refresh tokens stay good. */
    revokeAccessTokens: () => Promise.all(tokens.map(async (token) => (await find(token))?.destroy())),
    stop: () => server.close().closeAllConnections(),
  };
}

function configuration(url, tokenLife) {
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const lasting = ["DeviceCode", "Grant", "IdToken", "Interaction", "RefreshToken", "Session"];
  const accessToken = { scope: SCOPE, accessTokenFormat: "opaque" };
  return {
    clients: CLIENTS,
    clientDefaults: { id_token_signed_response_alg: "ES256" },
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: [randomUUID()] },
    scopes: ["openid", "offline_access", SCOPE],
    features: {
      clientCredentials: { enabled: true },
      deviceFlow: { enabled: true },
      resourceIndicators: {
        defaultResource: () => `${url}/agent`,
        getResourceServerInfo: () => accessToken,
        useGrantedResource: () => true,
      },
    },
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    issueRefreshToken: (_, client) => client.grantTypeAllowed("refresh_token"),
    ttl: {
      ...Object.fromEntries(lasting.map((name) => [name, 600])),
      AccessToken: tokenLife,
      ClientCredentials: tokenLife,
    },
  };
}

/**
 * Opens the URL of a prompt as a browser would, signs in and agrees, or with `refuse` cancels.
 * Resolves to the text of the last page.
 */
export async function playUser(start, { refuse = false } = {}) {
  const cookies = new Map();
  let [url, form] = [new URL(start)];
  for (let visited = 0; visited < MAX_PAGES; visited++) {
    if (!url.hostname.startsWith("127.")) throw new Error(`The user was sent off this machine, to ${url}`);
    const headers = { cookie: [...cookies].map((pair) => pair.join("=")).join("; ") };
    const response = await fetch(url, { method: form ? "POST" : "GET", body: form, headers, redirect: "manual" });
    for (const cookie of response.headers.getSetCookie()) cookies.set(...cookie.split(";")[0].split("="));
    const page = await response.text();
    const cancel = refuse && page.match(/href="([^"]+\/abort)"/)?.[1];
    const link = response.headers.get("location") || cancel;
    const action = page.match(/<form[^>]* action="([^"]+)"/)?.[1];
    if (!link && !action) return page;
    [url, form] = [new URL(link || action, url), link ? undefined : filledIn(page)];
  }
  throw new Error(`The provider kept the user going round, last at ${url}`);
}

function filledIn(page) {
  const hidden = [...page.matchAll(/<input type="hidden" name="(\w+)" value="([^"]*)"/g)];
  const typed = page.includes('name="login"') ? { login: "ada", password: "any" } : {};
  return new URLSearchParams({ ...Object.fromEntries(hidden.map(([, name, value]) => [name, value])), ...typed });
}
