//! Sorts the HTTP library's errors into the endings that a person can act on.

use std::error::Error;
use std::io;

use lens_protocol::frame::{EndReason, Ending};

/// A gRPC server may speak first, before the request has been written, which is the "unexpected message".
const NOT_HTTP: [&str; 4] =
    ["invalid HTTP version", "invalid HTTP status", "unexpected message", "frame with invalid size"];

/// An `io::Error` leaves the error that it wraps out of its own chain of sources.
fn cause_of<'e>(error: &&'e (dyn Error + 'static)) -> Option<&'e (dyn Error + 'static)> {
    let wrapped = error.downcast_ref::<io::Error>().and_then(io::Error::get_ref);
    wrapped.map(|inner| inner as &dyn Error).or_else(|| (*error).source())
}

pub fn ending(error: &reqwest::Error) -> Ending {
    ending_of(error, error.is_connect() || error.is_builder())
}

/// `unconnected` says that the request never left.
pub fn ending_of(error: &dyn Error, unconnected: bool) -> Ending {
    // The outermost error is left out: it repeats the URL, which may hold a key.
    let causes: Vec<_> = std::iter::successors(error.source(), cause_of).collect();
    let says = |words: &str| causes.iter().any(|cause| cause.to_string().contains(words));
    let is_refused = |cause: &&(dyn Error + 'static)| {
        cause.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::ConnectionRefused)
    };
    let reason = if causes.iter().any(is_refused) {
        EndReason::ConnectionRefused
    } else if unconnected && (causes.iter().any(|cause| cause.is::<rustls::Error>()) || says("tls handshake")) {
        EndReason::Tls
    } else if says("dns error") {
        EndReason::UnknownHost
    } else if unconnected {
        EndReason::NoConnection
    } else if NOT_HTTP.iter().any(|words| says(words)) {
        EndReason::NotHttp
    } else {
        EndReason::Broken
    };
    Ending::new(reason, causes.last().map(ToString::to_string).unwrap_or_default())
}
