// The push receiver. limits.test.mjs has its rate, and listeners.test.mjs whom it answers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { answerOf, recorded } from "../support/cli.mjs";
import { chunk, scriptedAgent, status, task } from "../support/scripted-agent.mjs";

const send = (agent, ...flags) => recorded("send", "-a", agent.url, "--text", "hi", flags);

test("push deliveries of either shape are merged, and one with the wrong token is refused", async (t) => {
  const answered = [];
  const agent = await scriptedAgent(t, async (call) => {
    if (call.method === "GetTask") return call.result(task("COMPLETED", "Tulip"));
    const { url, token, authentication } = call.params.configuration.taskPushNotificationConfig;
    const post = async (body, headers, to = url) =>
      answered.push((await fetch(to, { method: "POST", body: JSON.stringify(body), headers })).status);
    // The first delivery overtakes the answer to the send.
    await post(status("WORKING"), { "x-a2a-notification-token": token });
    call.result({ task: task("SUBMITTED") });
    await post(status("FAILED"), { "x-a2a-notification-token": "wrong" });
    await post(status("FAILED"), {});
    await post(status("FAILED"), { "x-a2a-notification-token": token }, `${url}0`);
    assert.equal(await (await fetch(`${url}?validationToken=abc`)).text(), "abc");
    await post(chunk("Tulip"), { authorization: `Bearer ${authentication.credentials}` });
    await post({ kind: "task", id: "t1", status: { state: "completed" } }, { "x-a2a-notification-token": token });
  });
  const { code, shown } = await send(agent, "--push");
  assert.deepEqual([code, answered.slice(0, 5)], [0, [200, 401, 401, 404, 200]]);
  assert.deepEqual(
    [answerOf(shown), shown.tasks[0].states],
    [
      ["completed", "Tulip"],
      ["working", "completed"],
    ],
  );
  assert.deepEqual([shown.problems.length, shown.messages.map(({ taskId }) => taskId)], [2, ["t1"]]);
});

test("the agent is given the receiver's public URL", async (t) => {
  const agent = await scriptedAgent(t, (call) =>
    call.result(call.method === "GetTask" ? task("COMPLETED") : { task: task("COMPLETED") }),
  );
  await send(agent, "--push", "--public-url", "https://tunnel.example/hooks/");
  assert.match(
    agent.calls[0].params.configuration.taskPushNotificationConfig.url,
    /^https:\/\/tunnel\.example\/hooks\/push\/\w{32}$/,
  );
});
