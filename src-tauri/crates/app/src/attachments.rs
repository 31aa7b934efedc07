//! Files that wait in the composer. Their bytes stay on this side, so that the window holds only their names.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};

use lens_protocol::model::Part;
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::Size;
use parking_lot::Mutex;

use crate::types::Attachment;
use crate::{compose, disk};

#[derive(Default)]
pub struct Attachments {
    parts: Mutex<HashMap<u32, Part>>,
    count: AtomicU32,
}

impl Attachments {
    pub fn add_path(&self, path: &Path) -> Result<Attachment, Problem> {
        Ok(self.add(compose::file_part_from(path)?))
    }

    /// `media_type` is empty if the window does not know it.
    pub fn add_bytes(&self, filename: String, media_type: &str, bytes: Vec<u8>) -> Result<Attachment, Problem> {
        if bytes.len() as u64 > disk::MAX_FILE_BYTES {
            return Err(disk::too_large(filename));
        }
        Ok(self.add(compose::file_part(filename, Some(media_type).filter(|known| !known.is_empty()), bytes)))
    }

    fn add(&self, part: Part) -> Attachment {
        let attachment = Attachment {
            id: self.count.fetch_add(1, Ordering::Relaxed),
            filename: part.filename.clone().unwrap_or_default(),
            media_type: part.media_type.clone().unwrap_or_default(),
            size: Size(part.bytes().len()),
        };
        self.parts.lock().insert(attachment.id, part);
        attachment
    }

    pub(crate) fn part(&self, id: u32) -> Result<Part, Problem> {
        self.parts.lock().get(&id).cloned().ok_or_else(|| {
            Problem::new(ProblemKind::Input, "A file is no longer attached")
                .cause("It was sent or removed.")
                .remedy("Attach it again.")
        })
    }

    /// Writes it to disk, and lets go of it.
    pub fn save(&self, id: u32, path: &Path) -> Result<(), Problem> {
        let part = self.part(id)?;
        self.remove(id);
        std::fs::write(path, part.bytes())
            .map_err(|error| crate::problems::storage_problem("save the file", path, error))
    }

    pub fn remove(&self, id: u32) {
        self.parts.lock().remove(&id);
    }
}
