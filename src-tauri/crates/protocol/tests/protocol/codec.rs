//! What is written for a dialect is recognised as that dialect and read back the same.

use lens_protocol::decode::recognise;
use lens_protocol::dialect::{Binding, Version};
use lens_protocol::encode::{Call, Route, SendOptions};
use lens_protocol::frame::{RequestContext, RequestHead};
use lens_protocol::model::{Message, Part, PartContent, Role};
use proptest::prelude::*;
use serde_json::value::RawValue;

use crate::support::seeded;

fn dialects() -> impl Strategy<Value = (Version, Binding)> {
    let later = [Version::V0_2, Version::V0_3, Version::V1_0].into_iter();
    let all =
        later.flat_map(|version| [Binding::JsonRpc, Binding::Rest, Binding::Grpc].map(|binding| (version, binding)));
    prop::sample::select(all.chain([(Version::V0_1, Binding::JsonRpc)]).collect::<Vec<_>>())
}

fn parts() -> impl Strategy<Value = Part> {
    prop_oneof![
        any::<String>().prop_map(Part::text),
        any::<Vec<u8>>().prop_map(|bytes| Part::file("a.bin", "application/x-test", [&[0xFF], &bytes[..]].concat())),
        "[a-z]{1,5}".prop_map(|word| Part::new(PartContent::Data(
            RawValue::from_string(format!("{{\"{word}\":[true]}}")).unwrap()
        ))),
        "https://[a-z]{1,5}".prop_map(|url| Part::new(PartContent::Url(url))),
    ]
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_call_is_read_back((version, binding) in dialects(), parts in prop::collection::vec(parts(), 1..4), task in "[a-z語% -]{1,8}", which in 0..6usize) {
        let message = Message { id: Some("m1".into()), role: Role::User, task_id: Some(task.clone()), parts: parts.clone(), ..Default::default() };
        let call = match which {
            0 | 1 => Call::Send { message: message.into(), options: SendOptions { stream: which == 1, ..Default::default() } },
            2 => Call::Get { task: task.clone(), history_length: Some(0) },
            3 => Call::Cancel { task: task.clone() },
            4 => Call::Subscribe { task: task.clone() },
            _ => Call::PushGet { task: task.clone(), config: "p1".into() },
        };
        let url = "http://agent.example/base".parse().unwrap();
        let route = Route { url, binding, version, tenant: None, extensions: Vec::new(), variants: Default::default() };
        let request = route.request(&call, 1).unwrap();
        let context = RequestContext { version: Some(version), ..Default::default() };
        let head = RequestHead { method: request.method.into(), url: request.url.into(), headers: request.headers, context };

        let read = recognise(&head, &request.body);
        prop_assert_eq!((read.operation, read.version, read.binding), (call.operation(), Some(version), Some(binding)));
        prop_assert_eq!((read.endpoint.as_str(), read.task_id), ("http://agent.example/base", Some(task)));
        let contents = |parts: &[Part]| parts.iter().map(|part| (part.bytes().to_vec(), part.filename.clone())).collect::<Vec<_>>();
        prop_assert_eq!(read.message.map(|message| contents(&message.parts)), (which < 2).then(|| contents(&parts)));
    }
}
