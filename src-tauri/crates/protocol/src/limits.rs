//! How much is taken from an agent. `docs/limits-and-security.md` states each of these.

/// Of one body or one event, after decompression. A 200 MB file, as base64, fits.
pub const MAX_FRAME_BYTES: usize = 300 << 20;
pub const MAX_CARD_BYTES: usize = 8 << 20;
/// Of interfaces or of security schemes in a card, each of which is compared with the others.
pub const MAX_CARD_ENTRIES: usize = 1000;
/// Within a data part or metadata. The A2A object around them has the JSON library's limit of 128.
pub const MAX_NESTING: usize = 512;
/// A small file can decode to gigabytes.
pub const MAX_IMAGE_PIXELS: usize = 100_000_000;
/// To one webhook.
pub const MAX_DELIVERIES_PER_SECOND: u32 = 2000;
