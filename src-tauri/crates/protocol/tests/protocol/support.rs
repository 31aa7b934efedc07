//! Writes recordings by hand.

use lens_protocol::fold::Fold;
use lens_protocol::frame::{EndReason, Ending, Frame, FrameKind, Purpose, RequestContext, RequestHead, ResponseHead};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

pub const ADDRESS: &str = "http://agent.example";

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(0xA2A), failure_persistence: None, ..Config::default() }
}

#[derive(Debug, Default)]
pub struct Script {
    pub frames: Vec<Frame>,
    exchanges: u32,
}

impl Script {
    pub fn add(&mut self, exchange: u32, kind: FrameKind, bytes: impl Into<Vec<u8>>) {
        let position = self.frames.len() as u32 + 1;
        let frame = Frame::new(exchange, i64::from(position) * 1000, kind, bytes.into().into());
        self.frames.push(Frame { position, ..frame });
    }

    /// Adds a request and its response's head, and returns the exchange's number.
    pub fn begin(&mut self, head: RequestHead, body: impl Into<Vec<u8>>, content_type: &str) -> u32 {
        self.exchanges += 1;
        let context = RequestContext { address: Some(ADDRESS.into()), ..head.context };
        self.add(self.exchanges, FrameKind::Request(RequestHead { context, ..head }.into()), body);
        let response = ResponseHead { status: 200, headers: vec![("content-type".into(), content_type.into())] };
        self.add(self.exchanges, FrameKind::Response(response.into()), "");
        self.exchanges
    }

    pub fn call(&mut self, method: &str, params: Value) -> u32 {
        let streams = ["Stream", "stream", "Subscribe"].iter().any(|word| method.contains(word));
        let headers =
            method.starts_with(char::is_uppercase).then(|| ("a2a-version".into(), "1.0".into())).into_iter().collect();
        let head = RequestHead { method: "POST".into(), url: ADDRESS.into(), headers, ..Default::default() };
        let body = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }).to_string();
        self.begin(head, body, if streams { "text/event-stream" } else { "application/json" })
    }

    pub fn stream(&mut self, text: &str, task: Option<&str>) -> u32 {
        let mut sent = message("ROLE_USER", &format!("user-{}", self.exchanges), text);
        if let Some(task) = task {
            sent["taskId"] = json!(task);
        }
        self.call("SendStreamingMessage", json!({ "message": sent }))
    }

    pub fn events(&mut self, exchange: u32, results: impl IntoIterator<Item = Value>) {
        for result in results {
            self.add(
                exchange,
                FrameKind::Event,
                format!("data: {}\n\n", json!({ "jsonrpc": "2.0", "id": 1, "result": result })),
            );
        }
    }

    pub fn answer(&mut self, exchange: u32, result: Value) {
        self.add(exchange, FrameKind::Body, json!({ "jsonrpc": "2.0", "id": 1, "result": result }).to_string());
        self.end(exchange);
    }

    pub fn get(&mut self, result: Value) {
        let exchange = self.call("GetTask", json!({ "id": "t1" }));
        self.answer(exchange, result);
    }

    pub fn push(&mut self, body: Value) {
        let context = RequestContext { purpose: Some(Purpose::Webhook), ..Default::default() };
        let exchange = self.begin(RequestHead { context, ..Default::default() }, body.to_string(), "");
        self.end(exchange);
    }

    pub fn end(&mut self, exchange: u32) {
        self.add(exchange, FrameKind::End(Ending::new(EndReason::Closed, "").into()), "");
    }

    pub fn fold(&self) -> Fold {
        fold(&self.frames)
    }

    /// What `show -o json` would print.
    pub fn shown(&self) -> Value {
        serde_json::to_value(self.fold().at(u32::MAX).summary()).unwrap()
    }
}

/// One stream of 1.0 that says these things and closes.
pub fn streamed(results: impl IntoIterator<Item = Value>) -> Script {
    let mut script = Script::default();
    let exchange = script.stream("hi", None);
    script.events(exchange, results);
    script.end(exchange);
    script
}

pub fn fold(frames: &[Frame]) -> Fold {
    let mut fold = Fold::default();
    frames.iter().for_each(|frame| fold.push(frame, &mut |_| {}));
    fold
}

pub fn message(role: &str, id: &str, text: &str) -> Value {
    json!({ "messageId": id, "role": role, "parts": [{ "text": text }] })
}

pub fn task(state: &str) -> Value {
    json!({ "id": "t1", "contextId": "c1", "status": { "state": format!("TASK_STATE_{state}") } })
}

pub fn task_event(state: &str) -> Value {
    json!({ "task": task(state) })
}

pub fn task_with(state: &str, text: &str) -> Value {
    let mut task = task(state);
    task["artifacts"] = json!([{ "artifactId": "a1", "parts": [{ "text": text }] }]);
    task
}

pub fn status(state: &str) -> Value {
    json!({ "statusUpdate": { "taskId": "t1", "contextId": "c1", "status": task(state)["status"] } })
}

pub fn status_saying(state: &str, id: &str, text: &str) -> Value {
    let mut update = status(state);
    update["statusUpdate"]["status"]["message"] = message("ROLE_AGENT", id, text);
    update
}

pub fn chunk_of(artifact: &str, part: Value, append: bool) -> Value {
    let artifact = json!({ "artifactId": artifact, "parts": [part] });
    json!({ "artifactUpdate": { "taskId": "t1", "contextId": "c1", "artifact": artifact, "append": append } })
}

pub fn chunk(text: &str, append: bool) -> Value {
    chunk_of("a1", json!({ "text": text }), append)
}

/// Every string under this name, anywhere in the value, in order.
pub fn all<'v>(value: &'v Value, name: &str) -> Vec<&'v str> {
    match value {
        Value::Array(items) => items.iter().flat_map(|item| all(item, name)).collect(),
        Value::Object(members) => {
            let within = |(key, inner): (&String, &'v Value)| {
                inner.as_str().filter(|_| key == name).map_or_else(|| all(inner, name), |found| vec![found])
            };
            members.iter().flat_map(within).collect()
        }
        _ => Vec::new(),
    }
}
