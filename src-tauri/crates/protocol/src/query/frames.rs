//! One frame, with its exchange and its findings.

use std::borrow::Cow;

use super::Moment;
use super::content::ContentKey;
use crate::fold::records::by;
use crate::frame::{EndReason, Frame, FrameKind};
use crate::json::without_bom;
use crate::view::{ExchangeView, FrameView, Millis, Size};

impl Moment<'_> {
    /// The JSON that the frame carries, without its framing.
    pub fn payload<'f>(&self, frame: &'f Frame) -> Option<Cow<'f, [u8]>> {
        self.exchange_of_frame(frame.position)?.payload(frame).ok()?
    }

    pub fn frame(&self, frame: &Frame) -> Option<FrameView> {
        let position = frame.position;
        let tick = self.fold.ticks.get(position.checked_sub(1)? as usize)?;
        let exchange = &self.fold.exchanges[tick.exchange? as usize];
        let operation = exchange.call.operation.label();
        let (label, summary) = match &frame.kind {
            FrameKind::Request(head) => (format!("{operation} request"), Some(format!("{} {}", head.method, head.url))),
            FrameKind::Response(head) => (format!("{operation} response"), Some(format!("HTTP {}", head.status))),
            FrameKind::Body | FrameKind::Event => (tick.label.into(), None),
            FrameKind::End(ending) => {
                let detail = if ending.detail.is_empty() || ending.reason == EndReason::ConnectionRefused {
                    String::new()
                } else {
                    format!(": {}", ending.detail)
                };
                let trailers: String =
                    ending.trailers.iter().map(|(name, value)| format!("\n{name}: {value}")).collect();
                (format!("end of {operation}"), Some(format!("Ending: {}{detail}{trailers}", ending.reason.label())))
            }
        };
        let payload = self.payload(frame);
        let is_json = |payload: &[u8]| serde_json::from_slice::<serde::de::IgnoredAny>(without_bom(payload)).is_ok();
        let response = by(&exchange.response, self.position);
        Some(FrameView {
            position,
            is_request: position == exchange.since,
            label,
            summary: summary.filter(|_| frame.bytes.is_empty()),
            time: Millis::from_micros(frame.time),
            size: Size(frame.bytes.len()),
            raw: (!frame.bytes.is_empty()).then(|| ContentKey::Frame(position).into()),
            decoded: payload.as_deref().is_some_and(is_json).then(|| ContentKey::Payload(position).into()),
            exchange: ExchangeView {
                exchange: tick.exchange?,
                method: exchange.request.method.clone(),
                url: exchange.request.url.clone(),
                request_headers: exchange.request.headers.clone(),
                credentials: exchange.credentials.clone(),
                status: response.map(|head| head.status),
                response_headers: response.map(|head| head.headers.clone()).unwrap_or_default(),
            },
            findings: self.findings_at(position, payload.as_deref()),
        })
    }
}
