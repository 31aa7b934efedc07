//! Writes a recording's exchanges as HAR. The frames are masked already, so the file is too.

use std::collections::HashMap;

use lens_protocol::frame::{Frame, FrameKind, Headers, header};
use serde_json::json;

use super::har::{Common, Content, Entry, Har, Log, Own, Pair, Request, Timings};

/// Takes a recording's frames in order.
#[derive(Default)]
pub struct HarWriter {
    /// Each with its start and the bytes of its response so far.
    entries: Vec<(Entry, i64, Vec<u8>)>,
    by_exchange: HashMap<(u32, u32), usize>,
}

fn common(headers: &Headers, body_size: usize) -> Common {
    let headers = headers.iter().map(|(name, value)| Pair { name: name.clone(), value: value.clone() }).collect();
    Common { headers, http_version: "HTTP/1.1", cookies: [], headers_size: -1, body_size: body_size as i64 }
}

impl HarWriter {
    pub fn push(&mut self, frame: Frame) {
        let key = (frame.source, frame.exchange);
        if let FrameKind::Request(head) = &frame.kind {
            let query = url::Url::parse(&head.url)
                .map(|url| url.query_pairs().into_owned().map(|(name, value)| Pair { name, value }).collect());
            let content_type = header(&head.headers, "content-type").unwrap_or_default();
            let mut entry = Entry {
                started_date_time: jiff::Timestamp::from_microsecond(frame.time).unwrap_or_default().to_string(),
                request: Request {
                    method: head.method.clone(),
                    url: head.url.clone(),
                    common: common(&head.headers, frame.bytes.len()),
                    query_string: query.unwrap_or_default(),
                    post_data: (!frame.bytes.is_empty()).then(|| Content::of(frame.bytes.to_vec(), content_type)),
                },
                timings: Timings { send: Some(0.0), wait: Some(0.0), receive: Some(0.0), ..Timings::default() },
                own: Some(Own {
                    context: head.context.clone(),
                    ending: None,
                    times: Vec::new(),
                    events: Vec::new(),
                    masks: frame.masks.clone(),
                }),
                ..Entry::default()
            };
            entry.response.common = common(&Vec::new(), 0);
            self.by_exchange.insert(key, self.entries.len());
            self.entries.push((entry, frame.time, Vec::new()));
        }
        let Some((entry, start, body)) = self.by_exchange.get(&key).map(|&index| &mut self.entries[index]) else {
            return;
        };
        let (micros, own) = (frame.time.saturating_sub(*start).max(0), entry.own.as_mut().expect("set above"));
        let millis = micros as f64 / 1000.0;
        match frame.kind {
            FrameKind::Request(head) => {
                // Entries are numbered from 1 when they are read back.
                let earlier = head.context.retries.and_then(|number| self.by_exchange.get(&(frame.source, number)));
                own.context.retries = earlier.map(|index| *index as u32 + 1);
            }
            FrameKind::Response(head) => {
                (entry.response.status, entry.timings.wait) = (head.status.into(), Some(millis));
                entry.response.redirect_url = header(&head.headers, "location").unwrap_or_default().into();
                entry.response.content.mime_type = header(&head.headers, "content-type").map(String::from);
                entry.response.common = common(&head.headers, 0);
            }
            FrameKind::Body | FrameKind::Event => {
                body.extend_from_slice(&frame.bytes);
                own.times.push(micros);
                own.events.extend((frame.kind == FrameKind::Event).then_some(frame.bytes.len() as u32));
            }
            FrameKind::End(ending) => own.ending = Some(*ending),
        }
        entry.time = Some(millis);
        entry.timings.receive = Some((millis - entry.timings.wait.unwrap_or_default()).max(0.0));
    }

    pub fn finish(self) -> Vec<u8> {
        let entries = self.entries.into_iter().map(|(mut entry, _, body)| {
            entry.response.common.body_size = body.len() as i64;
            entry.response.content = Content::of(body, &entry.response.content.mime_type.unwrap_or_default());
            entry
        });
        let creator = json!({ "name": "A2A Lens", "version": env!("CARGO_PKG_VERSION") });
        serde_json::to_vec_pretty(&Har { log: Log { version: "1.2", creator, entries: entries.collect() } })
            .expect("HAR is plain data")
    }
}
