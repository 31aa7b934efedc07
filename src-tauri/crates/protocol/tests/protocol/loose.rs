//! Agents that get the wire wrong are read all the same, and each fault is named.

use lens_protocol::decode::{Reader, read_card};
use lens_protocol::frame::{FrameKind, RequestHead};
use serde_json::{Value, json};

use crate::support::*;

fn answered(method: &str, result: &str) -> Value {
    let mut script = Script::default();
    let sent = match method {
        "SendMessage" => message("ROLE_USER", "u1", "hi"),
        "tasks/send" => json!({ "role": "user", "parts": [{ "type": "text", "text": "hi" }] }),
        _ => {
            json!({ "kind": "message", "messageId": "u1", "role": "user", "parts": [{ "kind": "text", "text": "hi" }] })
        }
    };
    let exchange = script.call(method, json!({ "message": sent }));
    script.add(exchange, FrameKind::Body, result.replacen('{', r#"{"jsonrpc":"2.0","id":1,"#, 1));
    script.end(exchange);
    script.shown()
}

fn rules(shown: &Value) -> Vec<&str> {
    let mut rules = all(&shown["findings"], "rule");
    rules.dedup();
    rules
}

const CLEAN_0_3: &str = r#"{"result":{"kind":"task","id":"t1","contextId":"c1","status":{"state":"canceled"},
    "artifacts":[{"artifactId":"a1","parts":[{"kind":"text","text":"ok"},{"kind":"file","file":{"bytes":"+/8="}}]}]}}"#;

#[test]
fn each_loose_spelling_reads_like_the_clean_one_with_its_finding() {
    let clean = answered("message/send", CLEAN_0_3);
    assert_eq!((rules(&clean), &clean["tasks"][0]["artifacts"][0]["parts"][1]["size"]), (vec![], &json!(2)));
    for (right, wrong, rule) in [
        ("contextId", "context_id", "json.snake-case"),
        ("artifactId", "artifact_id", "json.snake-case"),
        (r#""kind":"task","#, "", "json.missing-field"),
        (r#""kind":"text","#, "", "dialect.mixed"),
        (r#""kind":"text""#, r#""type":"text""#, "dialect.mixed"),
        ("contextId", "sessionId", "dialect.mixed"),
        ("canceled", "TASK_STATE_CANCELED", "dialect.mixed"),
        ("canceled", "TASK_STATE_CANCELLED", "dialect.mixed"),
        ("canceled", "cancelled", "json.unreleased-spelling"),
        (r#""id":"t1""#, r#""taskId":"t1","messages":[]"#, "json.unreleased-spelling"),
        (r#""id":"t1""#, r#""id":"t1","metadata":null,"history":null"#, "json.null"),
        (r#"{"state":"canceled"}"#, r#""canceled""#, "json.wrong-type"),
        ("+/8=", "data:image/png;base64,+/8=", "part.bad-base64"),
        (r#"{"result":"#, r#"{"error":{"code":1},"result":"#, "rpc.result-and-error"),
    ] {
        let shown = answered("message/send", &CLEAN_0_3.replace(right, wrong));
        assert_eq!((&shown["tasks"], rules(&shown)), (&clean["tasks"], vec![rule]), "{wrong}");
    }
    for (right, allowed) in [("+/8=", "-_8"), (r#""canceled""#, "5"), (r#""id":"t1""#, r#""id":"t1","generation":"7""#)]
    {
        assert_eq!(answered("message/send", &CLEAN_0_3.replace(right, allowed)), clean, "{allowed}");
    }
}

#[test]
fn a_whole_answer_in_another_dialect_is_read() {
    let shown = answered("SendMessage", CLEAN_0_3);
    assert_eq!(
        (&shown["tasks"], rules(&shown)),
        (&answered("message/send", CLEAN_0_3)["tasks"], vec!["dialect.mixed"])
    );
}

#[test]
fn what_cannot_be_understood_is_kept_and_named() {
    let shown =
        answered("message/send", &CLEAN_0_3.replace("canceled", "pondering").replace(r#""text":"ok""#, r#""video":7"#));
    assert_eq!(rules(&shown), ["task.unknown-state", "part.unknown"]);
    assert_eq!(shown["tasks"][0]["state"], "unknown");
    assert_eq!(shown["tasks"][0]["artifacts"][0]["parts"][0], json!({ "unknown": { "kind": "text", "video": 7 } }));
}

#[test]
fn a_string_boolean_counts() {
    let mut second = chunk("lip", true);
    second["artifactUpdate"]["append"] = json!("True");
    let shown = streamed([task_event("WORKING"), chunk("Tu", false), second, status("COMPLETED")]).shown();
    assert_eq!((all(&shown["tasks"], "text"), rules(&shown)), (vec!["Tulip"], vec!["json.wrong-type"]));
}

#[test]
fn half_a_character_does_not_cost_the_rest_of_the_text() {
    let shown = answered("message/send", &CLEAN_0_3.replace("ok", r"a\ud83cb"));
    let text = all(&shown["tasks"], "text")[0];
    assert!(text.starts_with("a\u{fffd}") && text.ends_with('b'), "{text}");
    assert_eq!(rules(&shown), ["json.broken-text"]);
}

#[test]
fn a_file_is_decoded_again_only_if_it_was_encoded_twice() {
    // "iVBORw==" is four bytes of PNG; "dGVzdA==" is the word test, which is itself valid base64.
    for (encoded, media_type, size, found) in [
        ("aVZCT1J3PT0=", "image/png", 4, vec!["part.double-base64"]),
        ("iVBORw==", "image/png", 4, vec![]),
        ("dGVzdA==", "text/plain", 4, vec![]),
        ("ZEdWemRBPT0=", "text/plain", 4, vec!["part.double-base64"]),
    ] {
        let mut stored = task("COMPLETED");
        stored["artifacts"] = json!([{ "artifactId": "a1", "parts": [{ "file": { "fileWithBytes": encoded, "mimeType": media_type } }] }]);
        let mut script = Script::default();
        let head = RequestHead { method: "GET".into(), url: format!("{ADDRESS}/v1/tasks/t1"), ..Default::default() };
        let exchange = script.begin(head, "", "application/json");
        script.add(exchange, FrameKind::Body, stored.to_string());
        let shown = script.shown();
        assert_eq!((&shown["tasks"][0]["artifacts"][0]["parts"][0]["size"], rules(&shown)), (&json!(size), found));
    }
}

#[test]
fn a_1_0_data_part_with_a_member_called_data_is_not_unwrapped() {
    let part = json!({ "data": { "data": { "n": 1 } } });
    assert_eq!(streamed([chunk_of("a1", part.clone(), false)]).shown()["tasks"][0]["artifacts"][0]["parts"][0], part);
}

#[test]
fn artifacts_of_0_1_that_share_an_index_are_joined_or_kept_apart_as_they_say() {
    let artifact = |text, append| json!({ "index": 0, "append": append, "parts": [{ "type": "text", "text": text }] });
    let stored = json!({ "id": "t1", "status": { "state": "completed" }, "artifacts": [artifact("Tu", false), artifact("lip", true), artifact("Rose", false)] });
    let shown = answered("tasks/send", &json!({ "result": stored }).to_string());
    assert_eq!((all(&shown["tasks"], "text"), rules(&shown)), (vec!["Tulip", "Rose"], vec![]));
}

#[test]
fn a_card_with_over_a_thousand_interfaces_or_schemes_is_refused() {
    let refusal = |name: &str, list: Value| {
        let card = json!({ "name": "Many", "skills": [], name: list });
        read_card(&mut Reader::default(), card.to_string().as_bytes()).err()
    };
    let over = "It is over the limit of 1000 interfaces or security schemes for a card.";
    for (count, due) in [(1000, None), (1001, Some(over))] {
        let interfaces = (0..count).map(|port| json!({ "url": format!("{ADDRESS}:{port}") })).collect();
        let schemes = (0..count).map(|name| (name.to_string(), json!({}))).collect();
        assert_eq!(refusal("additionalInterfaces", interfaces).as_deref(), due);
        assert_eq!(refusal("securitySchemes", schemes).as_deref(), due);
    }
}
