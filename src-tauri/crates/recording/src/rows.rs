//! Frames and sources as rows of their tables.

use lens_protocol::frame::{Frame, FrameKind};
use rusqlite::{Row, Statement, params};

use crate::Error;

pub const INSERT_SOURCE: &str = "INSERT INTO sources (uid, kind) VALUES (?, ?) RETURNING id";
pub const INSERT_FRAME: &str =
    "INSERT INTO frames (source, number, exchange, time, kind, head, masks, bytes) VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
pub const SELECT_FRAMES: &str = "SELECT position, source, exchange, time, kind, head, masks, bytes FROM frames
    WHERE position BETWEEN ? AND ? ORDER BY position";

/// Returns its position.
pub fn store(insert: &mut Statement<'_>, frame: &Frame, number: u32) -> Result<u32, Error> {
    let (kind, head) = match &frame.kind {
        FrameKind::Request(head) => ("request", Some(serde_json::to_string(head)?)),
        FrameKind::Response(head) => ("response", Some(serde_json::to_string(head)?)),
        FrameKind::Body => ("body", None),
        FrameKind::Event => ("event", None),
        FrameKind::End(ending) => ("end", Some(serde_json::to_string(ending)?)),
    };
    let masks = (!frame.masks.is_empty()).then(|| serde_json::to_string(&frame.masks)).transpose()?;
    Ok(insert.insert(params![frame.source, number, frame.exchange, frame.time, kind, head, masks, &frame.bytes[..]])?
        as u32)
}

pub fn frame_of(row: &Row<'_>) -> Result<Frame, Error> {
    let text = |column| row.get_ref(column).map(|value| value.as_str().unwrap_or_default());
    let (head, masks) = (text(5)?, text(6)?);
    let kind = match text(4)? {
        "request" => FrameKind::Request(serde_json::from_str(head)?),
        "response" => FrameKind::Response(serde_json::from_str(head)?),
        "body" => FrameKind::Body,
        "event" => FrameKind::Event,
        "end" => FrameKind::End(serde_json::from_str(head)?),
        other => return Err(Error::Damaged(format!("a frame is of the unknown kind {other:?}"))),
    };
    Ok(Frame {
        position: row.get(0)?,
        source: row.get(1)?,
        exchange: row.get(2)?,
        time: row.get(3)?,
        kind,
        masks: if masks.is_empty() { Vec::new() } else { serde_json::from_str(masks)? },
        bytes: row.get::<_, Vec<u8>>(7)?.into(),
    })
}
