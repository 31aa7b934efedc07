//! However a stream's bytes are split into reads, the frames are the same and nothing is lost.

use bytes::Bytes;
use lens_protocol::framing::{Splitter, event_payload};
use proptest::prelude::*;

use crate::support::seeded;

fn frames(content_type: &str, bytes: &[u8], read_sizes: &[usize]) -> Vec<Bytes> {
    let mut splitter = Splitter::new(true, content_type);
    let (mut frames, mut rest) = (Vec::new(), bytes);
    for size in read_sizes.iter().cycle() {
        let read;
        (read, rest) = rest.split_at(rest.len().min(*size));
        splitter.push(read);
        frames.extend(std::iter::from_fn(|| splitter.next_event()));
        if rest.is_empty() {
            break;
        }
    }
    frames.extend(splitter.finish().map(|(_, last)| last));
    frames
}

fn read_sizes() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(1..9usize, 1..6)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn splitting_never_changes_the_frames(
        pieces in prop::collection::vec(prop::sample::select(vec![
            "data:", "data: x", "da", ": ping", "\n", "\r", "\r\n", "\n\n", "{", "}", "{}", "<", " ", "\u{feff}", "語", "\0\0\0\0\u{2}",
        ]), 0..16),
        content_type in prop::sample::select(vec!["text/event-stream", "application/json", "application/grpc"]),
        sizes in read_sizes(),
    ) {
        let bytes = pieces.concat().into_bytes();
        let split = frames(content_type, &bytes, &sizes);
        prop_assert_eq!(&split, &frames(content_type, &bytes, &[usize::MAX]));
        prop_assert_eq!(split.concat(), bytes);
        split.iter().for_each(|frame| drop(event_payload(frame)));
    }

    #[test]
    fn every_event_comes_out_as_it_went_in(
        events in prop::collection::vec(prop::collection::vec("[a-z語🌷{}:]{1,6}", 1..4), 1..6),
        newline in prop::sample::select(vec!["\n", "\r\n", "\r"]),
        start in prop::sample::select(vec!["", "\u{feff}"]),
        terminated: bool,
        sizes in read_sizes(),
    ) {
        let event = |lines: &Vec<String>| format!(": ping{newline}{newline}") + &lines.iter().map(|line| format!("data: {line}{newline}")).collect::<String>();
        let stream = format!("{start}{}{}", events.iter().map(event).collect::<Vec<_>>().join(newline), if terminated { newline } else { "" });
        let frames = frames("text/event-stream", stream.as_bytes(), &sizes);
        let payloads: Vec<_> = frames.iter().filter_map(|frame| event_payload(frame)).collect();
        prop_assert_eq!(payloads, events.iter().map(|lines| lines.join("\n").into_bytes()).collect::<Vec<_>>());
    }
}

/// Looking again at all that is blank, for each read or each line, would take hours.
#[test]
fn a_million_blank_lines_go_with_the_event_after_them() {
    let event = format!("{}{{}}\n", "\n".repeat(1_000_000));
    let frames = frames("application/json", event.repeat(2).as_bytes(), &[16]);
    assert!(frames == [event.clone(), event]);
}
