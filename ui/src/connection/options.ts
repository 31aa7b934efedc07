// The user's choices of how an agent is called. Changing any of them connects again.

import { useCallback } from "react";
import { type AgentOptions, type Binding, backend, type Interface, type Version } from "../backend";
import { LIBRARY, useAnswer } from "../backend/useAnswer";
import type { Choice } from "../widgets/Menu";
import { reconnect } from "../workbench/navigation";

export const BINDING_NAMES: Record<Binding, string> = { jsonrpc: "JSON-RPC", rest: "HTTP+JSON", grpc: "gRPC" };

export const BINDINGS = Object.entries(BINDING_NAMES).map(([value, label]) => ({ value, label }) as Choice<Binding>);

export const VERSIONS = (["1.0", "0.3", "0.2", "0.1"] as const).map(
  (value): Choice<Version> => ({ value, label: `A2A ${value}` }),
);

export function useOptions(address: string): AgentOptions | undefined {
  const ask = useCallback(() => backend.options(address), [address]);
  return useAnswer(ask, LIBRARY).data;
}

export function changeOptions(address: string, change: Partial<AgentOptions>): Promise<boolean> {
  return reconnect(address, async (recording) =>
    backend.setOptions(recording, address, { ...(await backend.options(address)), ...change }),
  );
}

/** Null leaves the choice to the card. An endpoint that was given for one interface would not serve another. */
export function switchTo(address: string, chosen: Interface | null): Promise<boolean> {
  const bindings = chosen?.binding ? [chosen.binding] : [];
  return changeOptions(address, { bindings, version: chosen?.version ?? null, endpoint: null, withoutCard: false });
}

export function isSpoken({ binding, version }: Interface): boolean {
  return binding !== null && version !== null;
}

/** Of the interfaces with one binding and version, it is the first that is called. */
export function firstLike(interfaces: Interface[], like: Pick<Interface, "binding" | "version"> | null) {
  return interfaces.find(({ binding, version }) => binding === like?.binding && version === like.version);
}

export function withExtension(extensions: string[], uri: string, active: boolean): string[] {
  return [...extensions.filter((other) => other !== uri), ...(active ? [uri] : [])];
}
