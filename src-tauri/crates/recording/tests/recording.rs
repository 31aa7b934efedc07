use lens_protocol::frame::{EndReason, Ending, Frame, FrameKind, RequestHead, ResponseHead};
use lens_recording::interchange::{self, HarWriter};
use lens_recording::{Error, Masker, Recording};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

fn request(url: &str, headers: &[(&str, &str)]) -> Frame {
    let headers = headers.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    let head = RequestHead { method: "POST".into(), url: url.into(), headers, ..Default::default() };
    Frame::new(1, 0, FrameKind::Request(head.into()), Default::default())
}

fn masked(masker: &mut Masker, mut frame: Frame) -> Frame {
    masker.mask(&mut frame);
    frame
}

#[test]
fn credentials_are_masked_and_what_is_around_them_is_not() {
    let mut masker = Masker::new(b"key");
    masker.declare_key("X-Tenant-Pass");
    let headers = |secret: &str| {
        [
            ("authorization", format!("Bearer {secret}")),
            ("cookie", format!("a={secret}; b={secret}")),
            ("x-api-key", secret.to_owned()),
            ("x-tenant-pass", secret.to_owned()),
            ("accept", "abc".into()),
        ]
    };
    let with = |secret: &str| {
        let url = format!("http://{secret}@host/abc?pageToken=abc&api_key={secret}&q=abc");
        request(&url, &headers(secret).each_ref().map(|(name, value)| (*name, value.as_str())))
    };
    assert_eq!(masked(&mut masker, with("abc")).kind, with("***").kind);
}

#[test]
fn a_fingerprint_tells_equal_secrets_and_depends_on_the_key() {
    let fingerprint = |key: &[u8], token| {
        masked(&mut Masker::new(key), request("", &[("authorization", token)])).masks.remove(0).fingerprint
    };
    assert_eq!(fingerprint(b"a", "one"), fingerprint(b"a", "Bearer one"));
    assert_ne!(fingerprint(b"a", "one"), fingerprint(b"a", "two"));
    assert_ne!(fingerprint(b"a", "one"), fingerprint(b"b", "one"));
}

#[test]
fn cancelled_work_stops_part_way_and_later_work_is_not_affected() {
    let mut file = Recording::in_memory().unwrap();
    file.append(&mut vec![Frame::new(1, 0, FrameKind::Event, "x".into()); 5000]).unwrap();
    let (folder, mut count) = (tempfile::tempdir().unwrap(), 0);

    let read = file.cancellable(|| true, |file| file.read(1, u32::MAX, |_| count += 1));
    assert!(matches!(read, Err(Error::Cancelled)) && (1..200).contains(&count), "{read:?} after {count}");
    let copied = file.cancellable(|| true, |file| file.copy_into(&folder.path().join("copy")));
    assert!(matches!(copied, Err(Error::Cancelled)), "{copied:?}");

    let sources = file.sources().unwrap();
    assert_eq!(sources[0].frames.len(), 5000);
    let merged = Recording::in_memory().unwrap().cancellable(|| true, |new| new.merge(sources));
    assert!(matches!(merged, Err(Error::Cancelled)), "{merged:?}");
}

fn imported(file: &[u8]) -> Vec<Frame> {
    interchange::import(file, "file", 0, Masker::new(b"key")).unwrap().frames
}

#[test]
fn a_saved_stream_keeps_its_events_through_a_har_file() {
    let [first, second] = ["WORKING", "COMPLETED"]
        .map(|state| json!({ "task": { "id": "t", "status": { "state": format!("TASK_STATE_{state}") } } }));
    for file in [format!("{first}\n{second}\n"), format!("data: {first}\n\ndata: {second}\n\n")] {
        let (frames, mut har) = (imported(file.as_bytes()), HarWriter::default());
        frames.iter().for_each(|frame| har.push(frame.clone()));
        assert_eq!((frames.len(), imported(&har.finish())), (4, frames));
    }
}

#[test]
fn an_exchange_in_a_har_file_lasts_a_year_at_most() {
    let request = json!({ "method": "POST", "url": "http://agent.example/message:send" });
    let entry = json!({ "startedDateTime": "1970-01-01T00:00:00Z", "time": 1e300, "request": request });
    let frames = imported(json!({ "log": { "entries": [entry] } }).to_string().as_bytes());
    assert_eq!(frames.iter().map(|frame| frame.time).collect::<Vec<_>>(), [0, 31_536_000_000_000]);
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(0xA2A), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_echoed_secret_is_masked_at_equal_length(secret in "[A-Z\"/+]{8,20}", before in "[a-z語]{0,9}", after in "[a-z語]{0,9}") {
        let mut masker = Masker::new(b"key");
        masked(&mut masker, request("", &[("authorization", &format!("Bearer {secret}"))]));
        let echo = serde_json::to_string(&format!("{before}{secret}{after}")).unwrap();
        let frame = masked(&mut masker, Frame::new(1, 0, FrameKind::Event, echo.clone().into()));
        let stars = "*".repeat(echo.len() - before.len() - after.len() - 2);
        prop_assert_eq!(frame.bytes, format!("\"{before}{stars}{after}\""));
    }

    #[test]
    fn frames_are_read_back_as_they_were_appended(frames in prop::collection::vec((0..5, any::<u32>(), any::<i64>(), any::<Vec<u8>>(), any::<String>()), 1..8)) {
        let frame = |(kind, exchange, time, bytes, text): (i32, u32, i64, Vec<u8>, String)| {
            let kind = match kind {
                0 => request(&text, &[("authorization", &text)]).kind,
                1 => FrameKind::Response(ResponseHead { status: 200, headers: vec![(text.clone(), text)] }.into()),
                2 => FrameKind::Body,
                3 => FrameKind::Event,
                _ => FrameKind::End(Ending::new(EndReason::Broken, text).into()),
            };
            masked(&mut Masker::new(b"key"), Frame::new(exchange, time, kind, bytes.into()))
        };
        let mut written: Vec<_> = frames.into_iter().map(frame).collect();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("test.a2alens");
        let (first, second) = written.split_at_mut(1);
        for batch in [first, second] {
            Recording::open_or_create(&path).unwrap().append(batch).unwrap();
        }
        let mut read = Vec::new();
        Recording::open(&path).unwrap().read(1, u32::MAX, |frame| read.push(frame)).unwrap();
        prop_assert_eq!(read, written);
    }
}
