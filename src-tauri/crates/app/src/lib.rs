//! Every action that a user can take, written once for the window and the command line.
//!
//! A [`Session`] is one open recording, and a [`Link`] calls one agent into it. The command line uses those two;
//! the window goes through [`Lens`], which adds the saved agents and recordings.

mod address;
mod annotations;
mod attachments;
mod calls;
mod capture;
pub mod check;
pub mod compose;
mod content;
mod credentials;
mod discovery;
mod disk;
mod files;
mod folders;
mod import;
mod jobs;
mod lens;
mod library;
mod link;
mod long_work;
pub mod page;
mod problems;
mod program;
mod push;
mod recorder;
mod reference;
mod registry;
mod replay;
mod routing;
mod search;
mod session;
mod tracing;
mod turn;
pub mod types;
mod verify;
mod wire;

pub use address::web_url;
pub use attachments::Attachments;
pub use capture::{Capture, TapRequest};
pub use credentials::{Concierge, Credentials, may_follow};
pub use disk::{MAX_FILE_BYTES, read_file, too_large};
pub use folders::Folders;
pub use import::{import, open_any};
pub use jobs::Job;
pub use lens::{KEPT_SECRET, Lens};
pub use lens_server::Server;
pub use link::Link;
pub use long_work::Permit;
pub use push::Receiver;
pub use recorder::Listener;
pub use reference::Reference;
pub use registry::Registry;

pub use session::Session;
pub use turn::Follow;
