// Lays a card's schemes and requirements out as the alternatives that the form offers.

import type { Card, SchemeRequirement, SecurityScheme, SignInMethod } from "../backend";
import { BLANK_BEARER, BLANK_COMMAND, BLANK_METHODS } from "./methods";

/** One box of the form. */
export interface Entry {
  id: number;
  /** Null for one that the user added. */
  scheme: SecurityScheme | null;
  offered: SignInMethod[];
  /** Null if there is nothing to send, as for a client certificate. */
  method: SignInMethod | null;
}

/** Entries that are needed together. */
export interface Way {
  label: string;
  entries: Entry[];
}

type Security = Pick<Card, "securitySchemes" | "securityRequirements">;

let lastId = 0;

export function ownEntry(method: SignInMethod): Entry {
  return { id: ++lastId, scheme: null, offered: BLANK_METHODS, method };
}

function undescribed(name: string): SecurityScheme {
  const summary = "The card asks for this, and does not say what it is";
  return { name, summary, description: null, apiKey: null, methods: BLANK_METHODS, needsCertificate: false };
}

function cardEntry(schemes: SecurityScheme[], { scheme: name, scopes }: SchemeRequirement): Entry {
  const scheme = schemes.find((each) => each.name === name) ?? undescribed(name);
  // A flow lists every scope that there is, and a requirement only those that are needed.
  const offered = scheme.methods.map((method) =>
    method.kind === "oauth" && scopes.length > 0 ? { ...method, scopes: scopes.join(" ") } : method,
  );
  const offers = (kind: string) => offered.some((method) => method.kind === kind);
  if (offers("bearer") && !offers("command")) offered.push(BLANK_COMMAND);
  return { id: ++lastId, scheme, offered, method: offered[0] ?? null };
}

export function requirementWords(together: SchemeRequirement[]): string {
  return together
    .map(({ scheme, scopes }) => (scopes.length ? `${scheme} (${scopes.join(", ")})` : scheme))
    .join(" and ");
}

/** What is in use, then the card's requirements, the schemes that none of them names, and a way of the user's own. */
export function waysToSignIn(card: Security | undefined, inUse: SignInMethod[]): Way[] {
  const { securitySchemes: schemes = [], securityRequirements: required = [] } = card ?? {};
  const named = new Set(required.flat().map(({ scheme }) => scheme));
  const optional = schemes.filter(({ name }) => !named.has(name)).map(({ name }) => [{ scheme: name, scopes: [] }]);
  const fromCard = [...required, ...optional].map((together) => ({
    label: requirementWords(together),
    entries: together.map((requirement) => cardEntry(schemes, requirement)),
  }));
  return [
    { label: "The credentials in use", entries: inUse.map(ownEntry) },
    ...fromCard,
    { label: "Another method", entries: [ownEntry(BLANK_BEARER)] },
  ].filter(({ entries }) => entries.some(({ method, scheme }) => method || scheme?.needsCertificate));
}
