// Cases for the rules that hold between a call, its answer, the card and what came before.

import { bearerRequired, ORIGIN, probe, refusal, SIGNED_IN, success } from "./dialects.mjs";

const EXTENSION = `${ORIGIN}/units/v1`;

const asking = (v) => v.send(v.served(v.task("input-required")));
const followUp = (fields) => ({ say: "Again", message: { taskId: "t1", contextId: "c1", ...fields } });
const completedWith = (v, text, fields) =>
  v.completed({ status: v.status("completed", { message: text && v.message(text) }), ...fields });

export default {
  "auth.not-enforced": (v, bad) => [v.card(bearerRequired(v)), v.send(undefined, bad ? {} : SIGNED_IN)],
  "auth.unexplained": (v, bad) => {
    const status = v.status("auth-required", !bad && { message: v.message("Sign in to your calendar.") });
    return v.send(v.served(v.task("auth-required", { status })));
  },
  "capability.not-refused": (v, bad) => [v.card({ capabilities: { streaming: !bad } }), v.stream([v.chunk("Tulip")])],
  "capability.broken": (v, bad) => [
    v.card(),
    v.stream([v.chunk("Tulip")], { ...probe("stream"), ...(bad && { events: undefined, reply: refusal(-32004) }) }),
  ],
  "extension.not-enforced": (v, bad) => [
    v.card({ capabilities: { extensions: [{ uri: EXTENSION, required: true }] } }),
    v.send(undefined, { headers: !bad && { "a2a-extensions": EXTENSION } }),
  ],
  "request.unknown-field-refused": (v, bad) =>
    v.call("get", { id: "t1", novelty: true }, bad ? refusal(-32602) : success(v.task()), probe("unknown-field")),
  "request.bad-call-accepted": (v, bad) => v.get(bad ? success(v.task()) : refusal(-32001), probe("get-unknown")),
  "binding.disagrees": (v, bad) => [
    v.restGet(v.protoTask(), probe("get")),
    v.get(bad ? refusal(-32001) : success(v.task()), probe("get-across")),
  ],
  "task.id-reused": (v, bad) => [v.send(), v.completed({ id: bad ? "t1" : "t2" }, { say: "Again" })],
  "task.finished-accepted": (v, bad) => [v.send(), v.send(bad ? undefined : refusal(-32004), followUp())],
  "task.finished-subscribed": (v, bad) => [
    v.send(),
    v.call("subscribe", { id: "t1" }, refusal(-32004), bad ? { events: [v.served(v.task())] } : {}),
  ],
  "task.result-in-message": (v, bad) => completedWith(v, "Here it is.", bad && { artifacts: undefined }),
  "task.empty-success": (v, bad) => v.completed(bad && { artifacts: undefined }),
  "task.left-waiting": (v, bad) => [
    asking(v),
    v.completed({ id: bad ? "t2" : "t1" }, followUp(bad && { taskId: undefined })),
  ],
  "task.store-disagrees": (v, bad) => [
    v.stream([v.chunk("Tu"), v.chunk("lip", { append: true })]),
    v.get(success(v.task("completed", { artifacts: [v.artifact([v.text(bad ? "Tu" : "Tulip")])] }))),
  ],
  "context.replaced": (v, bad) => v.send(undefined, { message: { contextId: bad ? "c2" : "c1" } }),
  "context.mismatch-accepted": (v, bad) => [
    asking(v),
    v.send(bad ? undefined : refusal(-32602), followUp({ contextId: "c2" })),
  ],
  "send.returned-early": (v, bad) =>
    v.send(v.served(v.task("working")), { configuration: { returnImmediately: !bad } }),
  "send.did-not-return": (v, bad) => v.send(undefined, { configuration: { returnImmediately: bad }, times: [20] }),
  "history.too-long": (v, bad) =>
    v.completed({ history: [v.message("One"), v.message("Two")] }, { configuration: { historyLength: bad ? 1 : 2 } }),
  "artifact.repeated-in-status": (v, bad) => completedWith(v, bad ? "Tulip" : "Here it is."),
  "push.not-delivered": (v, bad) => [
    v.send(undefined, probe("push-send")),
    ...(bad ? [] : [v.delivery(v.wrap("task", v.task()))]),
    v.get(success(v.task()), probe("push-delivered")),
  ],
  "push.delete-not-idempotent": (v, bad) => {
    const remove = (reply, name) => v.call("deleteConfig", { taskId: "t1", id: "p1" }, reply, probe(name));
    return [remove(success({}), "push-delete"), remove(bad ? refusal(-32001) : success({}), "push-delete-again")];
  },
};
