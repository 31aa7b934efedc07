//! One test binary for the whole crate, since each costs a link.

mod codec;
mod conversation;
mod framing;
mod loose;
mod properties;
mod reference;
mod support;
mod views;
