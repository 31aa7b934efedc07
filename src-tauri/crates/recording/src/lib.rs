//! The recording file, the masking that keeps secrets out of it, and other tools' formats.

mod beside;
mod error;
mod file;
pub mod interchange;
mod mask;
mod merge;
mod presence;
mod rows;

pub use error::Error;
pub use file::{EXTENSION, Recording};
pub use mask::{Masker, is_secret_parameter};
pub use merge::Source;
