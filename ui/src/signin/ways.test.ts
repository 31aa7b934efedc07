import { expect, test } from "vitest";
import type { SecurityScheme, SignInMethod } from "../backend";
import { BLANK_BEARER, BLANK_METHODS, hostOf } from "./methods";
import { waysToSignIn } from "./ways";

const scheme = (name: string, ...methods: SignInMethod[]): SecurityScheme => ({
  name,
  methods,
  summary: "",
  description: null,
  apiKey: null,
  needsCertificate: false,
});
const needs = (scheme: string, ...scopes: string[]) => ({ scheme, scopes });
const oauth = { ...BLANK_METHODS.find(({ kind }) => kind === "oauth"), scopes: "read admin" } as SignInMethod;

test("requirements come before other schemes, and those that need nothing are left out", () => {
  const securitySchemes = [...["spare", "a", "b"].map((name) => scheme(name, BLANK_BEARER)), scheme("public")];
  const ways = waysToSignIn({ securitySchemes, securityRequirements: [[], [needs("a"), needs("b")]] }, []);
  expect(ways.map(({ label, entries }) => [label, entries.length])).toEqual([
    ["a and b", 2],
    ["spare", 1],
    ["Another method", 1],
  ]);
});

test("a requirement's scopes replace the flow's, if it has any", () => {
  const securityRequirements = [[needs("o", "read")], [needs("o")]];
  const ways = waysToSignIn({ securitySchemes: [scheme("o", oauth)], securityRequirements }, []);
  expect(ways.slice(0, 2).map(({ entries }) => entries[0]?.method)).toMatchObject([
    { scopes: "read" },
    { scopes: "read admin" },
  ]);
});

test("a scheme that is required and not described can be met by any method", () => {
  const [way] = waysToSignIn({ securitySchemes: [], securityRequirements: [[needs("lost")]] }, []);
  expect(way?.entries[0]?.offered).toEqual(BLANK_METHODS);
});

test("a host cannot pass for another", () => {
  expect(hostOf("https://login.example@other.example/token")).toBe("other.example");
  expect(hostOf("https://ехample.test/")).toMatch(/^xn--/);
  expect(hostOf("/token")).toBeNull();
});
