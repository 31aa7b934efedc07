//! The A2A servers inside A2A Lens. They listen on loopback unless told otherwise.

mod demo;
mod host;
mod listen;
pub mod push;
mod stand_in;

pub use demo::serve_demo;
pub use host::Server;
pub use stand_in::serve_stand_in;
