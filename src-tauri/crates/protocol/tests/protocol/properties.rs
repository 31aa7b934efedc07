//! What holds of any recording at all.

use lens_protocol::compare::Comparable;
use lens_protocol::decode::{Reader, read_card};
use lens_protocol::dialect::Shape;
use lens_protocol::encode::Writer;
use lens_protocol::frame::{FrameKind, Purpose, RequestContext, RequestHead};
use lens_protocol::query::Moment;
use lens_protocol::view::Window;
use lens_protocol::{json_tree, registry};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

const STATES: [&str; 5] = ["SUBMITTED", "WORKING", "INPUT_REQUIRED", "COMPLETED", "CANCELED"];
const NAMES: [&str; 34] = [
    "result",
    "error",
    "code",
    "task",
    "message",
    "statusUpdate",
    "artifactUpdate",
    "kind",
    "id",
    "taskId",
    "status",
    "state",
    "artifact",
    "artifacts",
    "artifactId",
    "append",
    "history",
    "parts",
    "role",
    "text",
    "data",
    "raw",
    "file",
    "fileWithBytes",
    "url",
    "name",
    "skills",
    "capabilities",
    "supportedInterfaces",
    "securitySchemes",
    "scheme",
    "security",
    "tasks",
    "configs",
];

/// JSON in A2A's words, in no sensible arrangement.
fn nonsense() -> impl Strategy<Value = Value> {
    let words = prop::sample::select(vec![
        "",
        "t1",
        "task",
        "text",
        "user",
        "working",
        "TASK_STATE_COMPLETED",
        "語",
        "QQ==",
        "//",
    ]);
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        words.prop_map(Value::from)
    ];
    leaf.prop_recursive(5, 48, 6, |inner| {
        let members = prop::collection::vec((prop::sample::select(&NAMES[..]), inner.clone()), 0..6);
        prop_oneof![1 => prop::collection::vec(inner, 0..3).prop_map(Value::from), 4 => members.prop_map(Value::from_iter)]
    })
}

fn updates() -> impl Strategy<Value = Value> {
    let state = || prop::sample::select(&STATES[..]);
    let text = || prop_oneof![4 => "[a-b語]{0,2}", 1 => Just("word 語\n\n".repeat(400))];
    let sensible = prop_oneof![
        state().prop_map(status),
        (state(), "m[12]", text()).prop_map(|(state, id, text)| status_saying(state, &id, &text)),
        (text(), any::<bool>()).prop_map(|(text, append)| chunk(&text, append)),
        ("a[12]", any::<bool>()).prop_map(|(id, append)| chunk_of(&id, json!({ "data": { "n": 1 } }), append)),
        (state(), text()).prop_map(|(state, text)| json!({ "task": task_with(state, &text) })),
        text().prop_map(|text| json!({ "message": message("ROLE_AGENT", "m3", &text) })),
    ];
    let of_either_task = (sensible, "t[12]")
        .prop_map(|(update, id)| serde_json::from_str(&update.to_string().replace("t1", &id)).unwrap());
    prop_oneof![6 => of_either_task, 1 => nonsense()]
}

/// Exchanges of every kind, interleaved.
fn scripts() -> impl Strategy<Value = Script> {
    prop::collection::vec((0..12u32, 0..4usize, updates()), 1..24).prop_map(|steps| {
        let mut script = Script::default();
        let mut open = vec![script.stream("first", None)];
        for (action, which, update) in steps {
            let exchange = open[which % open.len()];
            match action {
                0 => open.push(script.stream("more", [None, Some("t1")][which % 2])),
                1 => open.push(script.call("SubscribeToTask", json!({ "id": "t1" }))),
                2 => script.get(update),
                3 => script.push(update),
                4 => script.end(exchange),
                _ => script.events(exchange, [update]),
            }
        }
        script
    })
}

/// All that a screen could show, but for the two figures that say how long the whole recording is.
fn everything(moment: &Moment<'_>) -> Value {
    let (mut overview, timeline) = (moment.overview(), moment.timeline(Window::ALL));
    overview.last_position = 0;
    let tasks: Vec<_> = (0..overview.task_count).map(|task| (moment.task(task), moment.row_of_task(task))).collect();
    let (agent, targets) = (moment.agent(ADDRESS), moment.targets(ADDRESS));
    let turns = moment.turns(ADDRESS).iter().map(|turn| (turn.position, turn.replies.len())).collect::<Vec<_>>();
    json!([
        turns,
        overview,
        moment.summary(),
        moment.conversation(Window::ALL),
        tasks,
        timeline.lanes,
        timeline.cursor,
        agent,
        targets,
        moment.finding_groups(),
        moment.exchanges(&Default::default(), None, Window::ALL),
        (0..overview.task_count).map(|task| moment.account_comparisons(task)).collect::<Vec<_>>(),
        moment.artifact_changes(0, Window::ALL),
        moment.run_messages(0, Window::ALL),
        moment
            .flow_sequence(Window::ALL)
            .items
            .iter()
            .map(|message| (&message.label, message.position))
            .collect::<Vec<_>>(),
    ])
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_position_shows_what_was_known_then(script in scripts()) {
        let whole = script.fold();
        for count in 0..=script.frames.len() {
            prop_assert_eq!(everything(&whole.at(count as u32)), everything(&fold(&script.frames[..count]).at(u32::MAX)), "at {}", count);
        }
    }

    #[test]
    fn a_recording_differs_from_another_just_when_that_differs_from_it(one in scripts(), other in scripts()) {
        let [one, other] = [one, other].map(|script| Comparable::of(&script.fold().at(u32::MAX)));
        let differ = |left: &Comparable, right| left.compare(right).iter().any(|row| row.differs);
        prop_assert!(!differ(&one, &one));
        prop_assert_eq!(differ(&one, &other), differ(&other, &one));
    }

    #[test]
    fn a_turns_replies_add_up_to_the_artifact_that_is_shown(chunks in prop::collection::vec(("[a-b語]{0,2}", any::<bool>(), any::<bool>()), 1..9)) {
        let part = |text: &str, is_data| if is_data { json!({ "data": text }) } else { json!({ "text": text }) };
        let script = streamed(chunks.iter().map(|(text, append, is_data)| chunk_of("a1", part(text, *is_data), *append)));
        let replies = script.fold().at(u32::MAX).turns(ADDRESS).remove(0).replies;
        let again = streamed(replies.iter().map(|(_, update)| json!(Writer::new(Shape::V1_0).update(update))));
        prop_assert_eq!(&again.shown()["tasks"][0]["artifacts"], &script.shown()["tasks"][0]["artifacts"]);
    }

    #[test]
    fn a_window_is_a_slice_of_the_whole(script in scripts(), first in 0..20u32, count in 0..6u32) {
        let fold = script.fold();
        let (whole, page) = (fold.at(u32::MAX).conversation(Window::ALL), fold.at(u32::MAX).conversation(Window { first: Some(first), count }));
        prop_assert_eq!(whole.items.len() as u32, whole.total);
        prop_assert_eq!(page.items, whole.items.iter().skip(first as usize).take(count as usize).cloned().collect::<Vec<_>>());
        let keys: std::collections::HashSet<_> = whole.items.iter().map(|row| &row.key).collect();
        prop_assert_eq!(keys.len(), whole.items.len());
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_input_panics_the_decoder(
        bytes in prop_oneof![4 => nonsense().prop_map(|json| json.to_string().into_bytes()), 1 => any::<Vec<u8>>()],
        damage in prop::option::weighted(0.2, (any::<prop::sample::Index>(), any::<u8>())),
    ) {
        let mut bytes = bytes;
        if let Some((index, byte)) = damage.filter(|_| !bytes.is_empty()) {
            *index.get_mut(&mut bytes) = byte;
        }
        let mut script = Script::default();
        for method in ["SendMessage", "message/stream", "tasks/send", "ListTasks", "ListTaskPushNotificationConfigs", "GetExtendedAgentCard"] {
            let exchange = script.call(method, json!({}));
            script.add(exchange, FrameKind::Event, [b"data: ", &bytes[..]].concat());
            script.add(exchange, FrameKind::Body, bytes.clone());
            script.end(exchange);
        }
        let framed = [&[0], &(bytes.len() as u32).to_be_bytes()[..], &bytes].concat();
        for (path, content_type, body) in [("v1/message:send", "", &bytes), ("a2a.v1.A2AService/SendMessage", "application/grpc", &framed), ("", "", &bytes)] {
            let context = RequestContext { purpose: path.is_empty().then_some(Purpose::Card), ..Default::default() };
            let headers = vec![("content-type".into(), content_type.into())];
            let head = RequestHead { method: "POST".into(), url: format!("{ADDRESS}/{path}"), headers, context };
            let exchange = script.begin(head, body.clone(), content_type);
            script.add(exchange, FrameKind::Body, body.clone());
            script.end(exchange);
        }
        let fold = script.fold();
        let moment = fold.at(u32::MAX);
        everything(&moment);
        prop_assert!(script.frames.iter().all(|frame| moment.frame(frame).is_some()));
        prop_assert_eq!(moment.agent(ADDRESS).card.is_some(), read_card(&mut Reader::default(), &bytes).is_ok());
        let _ = (registry::read(&bytes, None), json_tree::rows(&bytes, &[0, 1], Window::ALL));
    }
}
