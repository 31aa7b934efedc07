//! The A2A servers inside A2A Lens. They listen on loopback unless told otherwise.

mod callback;
pub mod capture;
mod demo;
mod host;
mod listen;
pub mod push;
mod stand_in;

pub use callback::serve_callback;
pub use demo::{DEMO_ANSWER, DEMO_REQUEST, serve_demo};
pub use listen::Server;
pub use stand_in::serve_stand_in;
