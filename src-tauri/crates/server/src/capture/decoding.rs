//! Undoes a body's `Content-Encoding` for the recording, piece by piece. The caller gets the bytes as they came.

use std::io::{self, Write};
use std::sync::Arc;

use bytes::Bytes;
use lens_protocol::frame::{Headers, header};
use lens_protocol::limits::MAX_FRAME_BYTES;
use parking_lot::Mutex;

pub struct Decoder {
    writer: Option<Box<dyn Write + Send>>,
    decoded: Decoded,
}

#[derive(Clone, Default)]
struct Decoded(Arc<Mutex<Vec<u8>>>);

impl Write for Decoded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut decoded = self.0.lock();
        if decoded.len() > MAX_FRAME_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        decoded.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Decoder {
    /// Takes the headers that would no longer be true out of `headers`. An unknown encoding is left as it is.
    pub fn new(headers: &mut Headers) -> Self {
        let decoded = Decoded::default();
        let writer: Option<Box<dyn Write + Send>> = match header(headers, "content-encoding").map(str::trim) {
            Some("gzip" | "x-gzip") => Some(Box::new(flate2::write::MultiGzDecoder::new(decoded.clone()))),
            Some("deflate") => Some(Box::new(flate2::write::ZlibDecoder::new(decoded.clone()))),
            Some("br") => Some(Box::new(brotli_decompressor::DecompressorWriter::new(decoded.clone(), 1 << 16))),
            _ => None,
        };
        headers.retain(|(name, _)| writer.is_none() || !matches!(name.as_str(), "content-encoding" | "content-length"));
        Self { writer, decoded }
    }

    pub fn decode(&mut self, bytes: Bytes) -> io::Result<Bytes> {
        let Some(writer) = &mut self.writer else { return Ok(bytes) };
        writer.write_all(&bytes).and_then(|()| writer.flush())?;
        Ok(std::mem::take(&mut *self.decoded.0.lock()).into())
    }
}
