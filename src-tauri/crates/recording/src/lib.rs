//! The recording file, and the masking that keeps secrets out of it.

mod file;
mod mask;

pub use file::{EXTENSION, Error, FORMAT_VERSION, Recording};
pub use mask::{Masker, is_secret_parameter};
