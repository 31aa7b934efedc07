//! What the fold makes of the many ways in which agents say the same thing.

use lens_protocol::compare::Comparable;
use lens_protocol::frame::FrameKind;
use lens_protocol::query::Present;
use lens_protocol::view::{Connection, Millis, Stride, TargetKind, Window};
use serde_json::{Value, json};

use crate::support::*;

fn artifacts(shown: &Value) -> Vec<&str> {
    all(&shown["tasks"], "text")
}

fn messages(shown: &Value) -> Vec<&str> {
    all(&shown["messages"], "text")
}

#[test]
fn every_style_of_streamed_text_is_kept() {
    let mut last = chunk("Tu", false);
    last["artifactUpdate"]["lastChunk"] = json!(true);
    let styles: [(Vec<Value>, &[&str], &[&str]); 6] = [
        (vec![chunk("Tu", false), chunk("lip", true)], &["Tulip"], &[]),
        (vec![chunk("Tu", true), chunk("lip", true)], &["Tulip"], &["artifact.append-unknown"]),
        (vec![chunk("Tu", false), chunk_of("a2", json!({ "text": "lip" }), false)], &["Tu", "lip"], &[]),
        (vec![chunk("Tu", false), chunk("Tulip", false)], &["Tulip"], &[]),
        (vec![last, chunk("lip", true)], &["Tulip"], &["artifact.after-last-chunk"]),
        (
            vec![chunk("Tu", false), status("COMPLETED"), chunk("lip", true)],
            &["Tulip"],
            &["stream.event-after-terminal"],
        ),
    ];
    for (events, texts, rules) in styles {
        let shown = streamed([task_event("WORKING")].into_iter().chain(events).chain([status("COMPLETED")])).shown();
        assert_eq!((artifacts(&shown), all(&shown["findings"], "rule")), (texts.to_vec(), rules.to_vec()));
    }
}

#[test]
fn replaced_text_is_still_there_at_its_position() {
    let fold = streamed([chunk("Tu", false), chunk("lip", false)]).fold();
    let at = |position| serde_json::to_value(fold.at(position).summary()).unwrap();
    assert_eq!((artifacts(&at(3)), artifacts(&at(4))), (vec!["Tu"], vec!["lip"]));
}

#[test]
fn tokens_as_status_messages_are_all_kept_even_under_one_id() {
    let tokens = ["ha", "ha", "!"].map(|token| status_saying("WORKING", "same", token));
    assert_eq!(messages(&streamed(tokens).shown()), ["hi", "ha", "ha", "!"]);
}

#[test]
fn polled_messages_under_one_id_differ_by_their_data_and_not_by_its_spelling() {
    let mut script = streamed([task_event("WORKING")]);
    for data in [json!({ "step": 1, "of": 2 }), json!({ "of": 2.0, "step": 1.0 }), json!({ "step": 2, "of": 2 })] {
        let mut polled = task("WORKING");
        polled["status"]["message"] = json!({ "messageId": "same", "role": "ROLE_AGENT", "parts": [{ "data": data }] });
        script.get(polled);
    }
    let shown = script.shown();
    let steps: Vec<_> =
        shown["messages"].as_array().unwrap()[1..].iter().map(|said| &said["parts"][0]["data"]["step"]).collect();
    assert_eq!(steps, [1, 2]);
}

#[test]
fn a_shorter_history_erases_nothing_and_a_longer_one_repeats_nothing() {
    let mut script = streamed([status_saying("WORKING", "m1", "one"), status("COMPLETED")]);
    for ids in [&["user-0", "m1", "m2"][..], &["m3"], &[]] {
        let said = |id: &&str| match *id {
            "user-0" => message("ROLE_USER", id, "hi"),
            "m1" => message("ROLE_AGENT", id, "one"),
            _ => message("ROLE_AGENT", id, id),
        };
        let mut stored = task("COMPLETED");
        stored["history"] = ids.iter().map(said).collect();
        script.get(stored);
    }
    let shown = script.shown();
    assert_eq!(messages(&shown), ["hi", "one", "m2", "m3"]);
    assert_eq!(all(&shown["messages"], "source"), ["request", "status", "history", "history"]);
}

#[test]
fn a_history_without_ids_keeps_words_that_were_said_twice() {
    let mut script = Script::default();
    let yes = json!({ "role": "user", "parts": [{ "type": "text", "text": "yes" }] });
    for history in [vec![&yes], vec![&yes, &yes], vec![&yes, &yes]] {
        let exchange = script.call("tasks/get", json!({ "id": "t1" }));
        script.answer(exchange, json!({ "id": "t1", "status": { "state": "working" }, "history": history }));
    }
    assert_eq!(messages(&script.shown()), ["yes", "yes"]);
}

#[test]
fn a_chunk_that_comes_by_two_ways_is_not_doubled() {
    let mut script = Script::default();
    let stream = script.stream("hi", None);
    script.events(stream, [task_event("WORKING"), chunk("Tu", false)]);
    // The store is ahead of the stream, and the webhook behind both.
    script.get(task_with("WORKING", "Tul"));
    script.events(stream, [chunk("l", true)]);
    script.push(chunk("Tu", false));
    script.events(stream, [chunk("ip", true), status("COMPLETED")]);
    for late in [status("WORKING"), chunk("l", true), chunk("ip", true), status("COMPLETED")] {
        script.push(late);
        let shown = script.shown();
        assert_eq!(
            (artifacts(&shown), &shown["tasks"][0]["states"]),
            (vec!["Tulip"], &json!(["working", "completed"]))
        );
        assert_eq!(shown["findings"], json!([]));
    }
}

#[test]
fn an_event_that_a_cancel_overtook_does_not_revive_the_task() {
    let mut script = Script::default();
    let stream = script.stream("hi", None);
    script.events(stream, [status("WORKING")]);
    let cancel = script.call("CancelTask", json!({ "id": "t1" }));
    script.answer(cancel, task("CANCELED"));
    script.events(stream, [status_saying("WORKING", "m1", "Step 2"), status("CANCELED")]);
    let shown = script.shown();
    assert_eq!(
        (&shown["tasks"][0]["states"], messages(&shown)),
        (&json!(["working", "canceled"]), vec!["hi", "Step 2"])
    );
}

#[test]
fn the_default_target_is_the_waiting_task_then_the_context() {
    let kinds = |script: &Script| {
        script.fold().at(u32::MAX).targets(ADDRESS).iter().map(|target| target.kind).collect::<Vec<_>>()
    };
    assert_eq!(kinds(&Script::default()), [TargetKind::Fresh]);
    let mut script = streamed([status_saying("INPUT_REQUIRED", "m1", "Which city?")]);
    assert_eq!(kinds(&script), [TargetKind::Answer, TargetKind::FollowUp, TargetKind::Fresh]);
    assert_eq!(script.fold().at(u32::MAX).targets(ADDRESS)[0].about.as_deref(), Some("Which city?"));
    let answer = script.stream("Lisbon", Some("t1"));
    script.events(answer, [status("COMPLETED")]);
    assert_eq!(kinds(&script), [TargetKind::FollowUp, TargetKind::Fresh]);
}

#[test]
fn a_message_that_the_agent_gives_to_an_earlier_task_moves_to_it() {
    let mut script = streamed([status("INPUT_REQUIRED")]);
    let second = script.stream("Lisbon", None);
    script.events(second, [status("COMPLETED")]);
    assert_eq!(all(&script.shown()["messages"], "taskId"), ["t1", "t1"]);
    let rows = serde_json::to_value(script.fold().at(u32::MAX).conversation(Window::ALL)).unwrap();
    assert_eq!(all(&rows, "kind").iter().filter(|kind| **kind == "heading").count(), 1);
}

#[test]
fn each_ending_of_a_stream_has_its_name() {
    for (state, connection) in [
        ("COMPLETED", Connection::Finished),
        ("INPUT_REQUIRED", Connection::WaitingForYou),
        ("WORKING", Connection::Cut),
    ] {
        let fold = streamed([status(state)]).fold();
        assert_eq!(fold.at(3).task(0).unwrap().connection, Connection::Streaming);
        assert_eq!(fold.at(4).task(0).unwrap().connection, connection);
    }
    let mut crashed = streamed([status("WORKING")]);
    crashed.frames.pop();
    assert_eq!(crashed.fold().live(Present::default()).task(0).unwrap().connection, Connection::Cut);
}

#[test]
fn the_gap_after_a_cut_lasts_until_the_task_is_heard_of_again() {
    let mut script = streamed([status("WORKING")]);
    script.get(task("COMPLETED"));
    let lane = script.fold().at(u32::MAX).timeline(Window::ALL).lanes.items.remove(0);
    assert_eq!(lane.gaps.iter().map(|gap| (gap.position, gap.start.0, gap.end.0)).collect::<Vec<_>>(), [(4, 3.0, 6.0)]);
}

#[test]
fn time_is_summed_for_each_state() {
    let view = streamed(["WORKING", "INPUT_REQUIRED", "WORKING", "WORKING", "COMPLETED"].map(status))
        .fold()
        .at(u32::MAX)
        .task(0)
        .unwrap();
    let times: Vec<_> = view.time_in_state.iter().map(|time| (time.state.name(), time.duration.0)).collect();
    assert_eq!(times, [("working", 3.0), ("input-required", 1.0)]);
}

#[test]
fn time_in_which_nobody_listened_counts_for_no_state() {
    let mut killed = streamed([status("WORKING"), chunk("Tu", false)]);
    killed.frames.pop();
    killed.get(task("COMPLETED"));
    killed.frames[4..].iter_mut().for_each(|frame| frame.source = 1);
    let fold = killed.fold();
    let lane = fold.at(u32::MAX).timeline(Window::ALL).lanes.items.remove(0);
    assert_eq!((lane.gaps.len(), lane.gaps[0].position, lane.spans[0].duration.0), (1, 4, 1.0));
}

#[test]
fn a_task_that_the_agent_has_forgotten_is_not_offered_an_answer() {
    let mut script = streamed([status("INPUT_REQUIRED")]);
    let answer = script.stream("Lisbon", Some("t1"));
    script.add(answer, FrameKind::Body, r#"{"error":{"code":-32001,"message":"Task not found"}}"#);
    script.end(answer);
    assert_eq!(script.fold().at(u32::MAX).targets(ADDRESS)[0].kind, TargetKind::FollowUp);
}

#[test]
fn playback_keeps_the_recorded_pace_and_can_skip_a_silence() {
    let mut script = streamed(["SUBMITTED", "WORKING", "WORKING", "COMPLETED"].map(status));
    script.frames[4..].iter_mut().for_each(|frame| frame.time += 60_000_000);
    let fold = script.fold();
    let play = |from, by, skip| fold.at(0).advance(Millis(from), Millis(by), skip);
    assert_eq!((play(0.0, 2.0, false).position, play(2.0, 16.0, false).axis), (3, Millis(18.0)));
    assert_eq!((play(2.0, 16.0, true).position, play(2.0, 16.0, true).axis), (4, Millis(59_704.0)));
    assert!(play(59_704.0, 400.0, true).at_end);
    let steps = |stride, forward| [0, 4, 6].map(|position| fold.at(position).step(stride, forward));
    assert_eq!(
        (steps(Stride::State, true), steps(Stride::State, false), steps(Stride::Event, true)),
        ([3, 6, 7], [0, 3, 4], [1, 5, 7])
    );
}

#[test]
fn tasks_are_compared_with_their_namesakes_in_order_and_then_with_what_is_left() {
    let asked = |titles: &[&str]| {
        let mut script = Script::default();
        for title in titles {
            script.stream(title, None);
        }
        Comparable::of(&script.fold().at(u32::MAX))
    };
    let rows = asked(&["a", "b", "a"]).compare(&asked(&["c", "a", "d", "a"]));
    let partners = rows.into_iter().filter(|row| row.label == "Task").map(|row| row.right.unwrap().position);
    // Each task is two frames long.
    assert_eq!(partners.collect::<Vec<_>>(), [3, 1, 7, 5]);
}
