//! The W3C `traceparent` header.

use crate::frame::{Headers, header};

pub const HEADER: &str = "traceparent";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TraceParent {
    pub trace: u128,
    pub span: u64,
}

impl TraceParent {
    pub fn of(headers: &Headers) -> Option<Self> {
        let mut fields = header(headers, HEADER)?.trim().split('-').skip(1);
        let (trace, span) = (fields.next().filter(|id| id.len() == 32)?, fields.next().filter(|id| id.len() == 16)?);
        let found = Self { trace: u128::from_str_radix(trace, 16).ok()?, span: u64::from_str_radix(span, 16).ok()? };
        (found.trace != 0).then_some(found)
    }

    /// A new span in the trace.
    pub fn within(trace: u128, random: u128) -> Self {
        Self { trace, span: random as u64 }
    }

    /// Marked as sampled, so that agents which trace keep their spans.
    pub fn header(self) -> (String, String) {
        (HEADER.into(), format!("00-{:032x}-{:016x}-01", self.trace, self.span))
    }
}
