//! Takes a recording apart by source, and makes one from several.

use std::collections::BTreeMap;

use lens_protocol::frame::Frame;
use rusqlite::Row;

use crate::rows::{INSERT_FRAME, INSERT_SOURCE, store};
use crate::{Error, Recording};

/// One process's frames, in its own order.
#[derive(Debug)]
pub struct Source {
    pub uid: String,
    pub kind: String,
    pub frames: Vec<Frame>,
}

impl Recording {
    pub fn sources(&self) -> Result<Vec<Source>, Error> {
        let mut select = self.connection.prepare("SELECT id, uid, kind FROM sources")?;
        let source =
            |row: &Row<'_>| Ok((row.get(0)?, Source { uid: row.get(1)?, kind: row.get(2)?, frames: Vec::new() }));
        let mut sources: BTreeMap<u32, Source> = select.query_map([], source)?.collect::<Result<_, _>>()?;
        self.read(1, u32::MAX, |frame| {
            if let Some(source) = sources.get_mut(&frame.source) {
                source.frames.push(frame);
            }
        })?;
        Ok(sources.into_values().collect())
    }

    /// Fills a new recording with the sources' frames, interleaved by time; each source keeps its own order.
    /// Returns the new position of each frame, by source.
    pub fn merge(&mut self, sources: Vec<Source>) -> Result<Vec<Vec<u32>>, Error> {
        let mut positions = vec![Vec::new(); sources.len()];
        let transaction = self.connection.transaction()?;
        let mut frames = Vec::new();
        for source in sources {
            let id: u32 = transaction.query_row(INSERT_SOURCE, [source.uid, source.kind], |row| row.get(0))?;
            let mut latest = i64::MIN;
            frames.extend((1..).zip(source.frames).map(|(number, frame)| {
                latest = latest.max(frame.time);
                (latest, number, Frame { source: id, ..frame })
            }));
        }
        frames.sort_by_key(|(time, ..)| *time);
        let mut insert = transaction.prepare(INSERT_FRAME)?;
        for (_, number, frame) in &frames {
            positions[frame.source as usize - 1].push(store(&mut insert, frame, *number)?);
        }
        drop(insert);
        transaction.commit()?;
        Ok(positions)
    }
}
