//! Sees other programs' calls in passing: a tap in front of an agent, and a proxy behind a program.
//!
//! Both hand each request to [`relay`], which forwards first and tells a [`witness`] what went by.

mod callers;
mod decoding;
mod proxy;
mod relay;
mod routes;
mod tap;
mod upstream;
mod witness;

pub use proxy::Proxy;
pub use tap::{TapSettings, serve_tap};
pub use witness::{Notebook, Witness};
