//! The A2A servers inside A2A Lens. They listen on loopback unless told otherwise.

pub mod demo;
mod listen;
pub mod push;
