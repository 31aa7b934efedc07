//! Picks the A2A exchanges out of a HAR file.

use bytes::Bytes;
use lens_protocol::decode::{Reader, read_card, recognise};
use lens_protocol::dialect::Operation;
use lens_protocol::endpoint::address_in;
use lens_protocol::frame::{EndReason, Ending, Frame, FrameKind, Headers, Purpose, RequestHead, ResponseHead, header};

use super::har::{Common, Entry, Har, Own};
use super::{Imported, cut};
use crate::Masker;

/// A year. A file can claim any duration, and sums of them must not overflow.
const LONGEST_MICROS: i64 = 365 * 24 * 3600 * 1_000_000;

struct Exchange {
    number: u32,
    start: i64,
    /// Microseconds from the start to the first and to the last byte.
    times: [i64; 2],
    request: RequestHead,
    sent: Vec<u8>,
    response: Option<ResponseHead>,
    received: Vec<u8>,
    own: Option<Own>,
}

fn headers(common: Common) -> Headers {
    let real = common.headers.into_iter().filter(|pair| !pair.name.starts_with(':'));
    real.map(|pair| (pair.name.to_ascii_lowercase(), pair.value)).collect()
}

/// `connects_first` says that the time to connect lies before the start, although it is counted in the total.
fn exchange(number: u32, entry: Entry, connects_first: bool) -> Result<Exchange, String> {
    let Entry { request, response, own, .. } = entry;
    let start: jiff::Timestamp = entry
        .started_date_time
        .parse()
        .map_err(|error| format!("Entry {number} has no startedDateTime that can be read: {error}."))?;
    let micros = |millis: Option<f64>| ((millis.unwrap_or_default() * 1000.0) as i64).clamp(0, LONGEST_MICROS);
    let before_start = if connects_first { micros(entry.timings.connect) + micros(entry.timings.ssl) } else { 0 };
    let total = (micros(entry.time) - before_start).max(0);
    let mut received = response.content.into_bytes()?;
    if received.is_empty() {
        received = entry
            .events
            .iter()
            .flat_map(|event| format!("data: {}\n\n", event.data.replace('\n', "\ndata: ")).into_bytes())
            .collect();
    }
    let context = own.as_ref().map(|own| own.context.clone()).unwrap_or_default();
    Ok(Exchange {
        number,
        start: start.as_microsecond(),
        times: [(total - micros(entry.timings.receive)).max(0), total],
        sent: request.post_data.unwrap_or_default().into_bytes()?,
        request: RequestHead { method: request.method, url: request.url, headers: headers(request.common), context },
        response: u16::try_from(response.status)
            .ok()
            .filter(|status| *status > 0)
            .map(|status| ResponseHead { status, headers: headers(response.common) }),
        received,
        own,
    })
}

pub fn read(har: Har, masker: &mut Masker) -> Result<Imported, String> {
    let is_mitmproxy = har.log.creator["name"].as_str().is_some_and(|name| name.starts_with("mitmproxy"));
    let mut exchanges: Vec<_> = (1..)
        .zip(har.log.entries)
        .map(|(number, entry)| exchange(number, entry, is_mitmproxy))
        .collect::<Result<_, _>>()?;
    for Exchange { request, received, .. } in
        exchanges.iter_mut().filter(|exchange| exchange.own.is_none() && exchange.request.method == "GET")
    {
        let is_call = recognise(request, b"").operation != Operation::Other;
        let card = read_card(&mut Reader::default(), received).ok().filter(|_| !is_call);
        if card.is_some() || request.url.contains("/.well-known/agent") {
            (request.context.purpose, request.context.address) = (Some(Purpose::Card), Some(address_in(&request.url)));
        }
    }
    exchanges.iter().for_each(|exchange| masker.learn_declared_keys(&exchange.received));
    let mut imported = Imported::default();
    for exchange in exchanges {
        let call = recognise(&exchange.request, &exchange.sent);
        if exchange.own.is_none() && !call.is_a2a(&exchange.request, &exchange.received) {
            imported.skipped += 1;
            continue;
        }
        let lacks_body =
            exchange.received.is_empty() && exchange.response.as_ref().is_some_and(|head| head.status == 200);
        imported.without_body +=
            u32::from(lacks_body && exchange.own.is_none() && call.operation != Operation::PushDelete);

        exchange.add_frames(call.operation.streams(), &mut imported.frames);
    }
    if imported.frames.is_empty() {
        return Err(format!("None of its {} requests is A2A.", imported.skipped));
    }
    Ok(imported)
}

/// None unless the lengths add up to the body, which somebody may have edited.
fn events_of(mut body: &[u8], lengths: &[u32]) -> Option<Vec<(FrameKind, Bytes)>> {
    let event = |&length: &u32| Some((FrameKind::Event, Bytes::copy_from_slice(body.split_off(..length as usize)?)));
    let events = lengths.iter().map(event).collect::<Option<_>>()?;
    body.is_empty().then_some(events)
}

impl Exchange {
    /// HAR has no time for each event, so unless the file is our own they all get the time of the last byte.
    fn add_frames(self, streams: bool, frames: &mut Vec<Frame>) {
        let [first_byte, last_byte] = self.times;
        let (mut latest, mut masks) = (0, self.own.as_ref().map(|own| own.masks.clone()).unwrap_or_default());
        // Frames are sorted by time afterwards, so within an exchange it must not run backwards.
        let mut add = |after: i64, kind, bytes: Bytes| {
            latest = after.clamp(latest, LONGEST_MICROS);
            frames.push(Frame {
                masks: std::mem::take(&mut masks),
                ..Frame::new(self.number, self.start + latest, kind, bytes)
            });
        };
        let content_type =
            self.response.as_ref().and_then(|head| header(&head.headers, "content-type")).unwrap_or_default();
        let succeeded = self.response.as_ref().is_none_or(|head| head.status < 300);
        let is_stream = succeeded && (streams || content_type.contains("event-stream"));
        let recorded = self.own.as_ref().and_then(|own| events_of(&self.received, &own.events));
        let pieces = recorded.unwrap_or_else(|| cut(&self.received, is_stream, content_type));
        let reason = if self.response.is_some() { EndReason::Closed } else { EndReason::NoConnection };
        let (ending, times) =
            self.own.map_or((Some(Ending::new(reason, "")), Vec::new()), |own| (own.ending, own.times));
        add(0, FrameKind::Request(self.request.into()), self.sent.into());
        if let Some(head) = self.response {
            add(first_byte, FrameKind::Response(head.into()), Bytes::new());
        }
        for (index, (kind, bytes)) in pieces.into_iter().enumerate() {
            add(times.get(index).copied().unwrap_or(last_byte), kind, bytes);
        }
        if let Some(ending) = ending {
            add(last_byte, FrameKind::End(ending.into()), Bytes::new());
        }
    }
}
