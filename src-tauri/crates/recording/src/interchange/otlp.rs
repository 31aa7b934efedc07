//! Writes the calls of a recording as OTLP spans, in its JSON encoding. What was said in them stays out.

use lens_protocol::model::TaskState;
use lens_protocol::query::Span;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

const KIND_SERVER: u8 = 2;
const STATUS_ERROR: u8 = 2;

/// The same at every export, so that a backend can tell a span that it has had before.
fn made_up_id(span: &Span) -> u128 {
    let digest = Sha256::digest(format!("{} {} {:?}", span.start, span.url, span.message_id));
    u128::from_be_bytes(*digest.first_chunk().expect("a digest is longer"))
}

/// Our own calls announced their span ids, so the agents' own spans hang under them.
fn span_id(span: &Span) -> u64 {
    span.trace.filter(|_| span.is_own).map_or(made_up_id(span) as u64, |parent| parent.span)
}

fn attributes<const N: usize>(pairs: [(&str, Value); N]) -> Value {
    let attribute = |(key, value): (&str, Value)| json!({ "key": key, "value": { (if value.is_boolean() { "boolValue" } else { "stringValue" }): value } });
    pairs.into_iter().filter(|(_, value)| !value.is_null()).map(attribute).collect()
}

fn nanos(micros: i64) -> String {
    (i128::from(micros.max(0)) * 1000).to_string()
}

fn span_json(span: &Span, all: &[Span]) -> Value {
    let parent = |span: &Span| all.get(span.parent?);
    let root = std::iter::successors(Some(span), |span| parent(span)).take(all.len()).last().unwrap_or(span);
    let outside = span.trace.filter(|_| !span.is_own).map(|parent| parent.span);
    let events = span.states.iter().map(|(time, state)| json!({ "timeUnixNano": nanos(*time), "name": state.name() }));
    let failed = matches!(span.state, TaskState::Failed | TaskState::Rejected);
    json!({
        "traceId": format!("{:032x}", root.trace.map_or(made_up_id(root), |parent| parent.trace)),
        "spanId": format!("{:016x}", span_id(span)),
        "parentSpanId": parent(span).map(span_id).or(outside).map(|id| format!("{id:016x}")).unwrap_or_default(),
        "name": format!("invoke_agent {}", span.agent),
        "kind": KIND_SERVER,
        "startTimeUnixNano": nanos(span.start),
        "endTimeUnixNano": nanos(span.end),
        "attributes": attributes([
            ("gen_ai.operation.name", json!("invoke_agent")),
            ("gen_ai.agent.name", json!(span.agent)),
            ("url.full", json!(span.url)),
            ("a2a.operation", json!(span.operation)),
            ("a2a.binding", json!(span.binding)),
            ("a2a.version", json!(span.version)),
            ("a2a.message.id", json!(span.message_id)),
            ("a2a.task.id", json!(span.task_id)),
            ("a2a.task.state", json!(span.state)),
            ("a2a_lens.link.evidence", json!(span.evidence)),
            ("a2a_lens.link.guess", json!(span.evidence.map(|_| span.is_guess))),
        ]),
        "events": events.collect::<Value>(),
        "status": if failed { json!({ "code": STATUS_ERROR, "message": span.state }) } else { json!({}) },
    })
}

/// One service for each agent, on one line, which is what the Collector's file receiver reads.
pub fn otlp(spans: &[Span]) -> Vec<u8> {
    let mut by_agent = std::collections::BTreeMap::<_, Vec<_>>::new();
    spans.iter().for_each(|span| by_agent.entry(&span.agent).or_default().push(span_json(span, spans)));
    let scope = json!({ "name": "a2a-lens", "version": env!("CARGO_PKG_VERSION") });
    let resources = by_agent.into_iter().map(|(agent, spans)| {
        json!({
            "resource": { "attributes": attributes([("service.name", json!(agent))]) },
            "scopeSpans": [{ "scope": scope, "spans": spans }],
        })
    });
    format!("{}\n", json!({ "resourceSpans": resources.collect::<Value>() })).into()
}
