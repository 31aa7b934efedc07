//! The recording file, the masking that keeps secrets out of it, and other tools' formats.

mod beside;
mod file;
pub mod interchange;
mod mask;
mod presence;

pub use file::{EXTENSION, Error, Recording, Source};
pub use mask::{Masker, is_secret_parameter};
