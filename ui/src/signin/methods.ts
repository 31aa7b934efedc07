// The methods that a user can add, and what the form needs to know of one.

import type { OAuthFlow, SignInMethod } from "../backend";

const FLOW_NAMES: Record<OAuthFlow, string> = {
  authorizationCode: "OAuth in the browser",
  deviceCode: "OAuth with a device code",
  clientCredentials: "OAuth client credentials",
};

const KIND_NAMES = {
  apiKey: "API key or custom header",
  basic: "Basic: name and password",
  bearer: "Bearer token",
  command: "Token from a command",
};

const blankOAuth = (flow: OAuthFlow): SignInMethod => ({
  kind: "oauth",
  flow,
  issuer: "",
  authorizationUrl: "",
  deviceUrl: "",
  tokenUrl: "",
  clientId: "",
  clientSecret: "",
  scopes: "",
  redirectPort: null,
});

export const BLANK_BEARER: SignInMethod = { kind: "bearer", token: "" };
export const BLANK_COMMAND: SignInMethod = { kind: "command", command: "" };

export const BLANK_METHODS: SignInMethod[] = [
  { kind: "apiKey", location: "header", name: "X-API-Key", value: "" },
  { kind: "basic", username: "", password: "" },
  BLANK_BEARER,
  BLANK_COMMAND,
  ...(Object.keys(FLOW_NAMES) as OAuthFlow[]).map(blankOAuth),
];

export function methodName(method: SignInMethod): string {
  return method.kind === "oauth" ? FLOW_NAMES[method.flow] : KIND_NAMES[method.kind];
}

/** Whether there is enough to try it with. */
export function isFilledIn(method: SignInMethod): boolean {
  const given = (...texts: string[]) => texts.every((text) => text.trim() !== "");
  switch (method.kind) {
    case "apiKey":
      return given(method.name, method.value);
    case "basic":
      return given(method.username + method.password);
    case "bearer":
      return given(method.token);
    case "command":
      return given(method.command);
    case "oauth":
      return given(method.clientId, method.issuer + method.tokenUrl);
  }
}

/** As it will be looked up: without a name and password before it, and in Punycode, so that it cannot pass for another. */
export function hostOf(url: string): string | null {
  return (URL.canParse(url) && new URL(url).host) || null;
}
