//! A2A as data: one model, a codec for every dialect, and the fold that turns frames into what is shown.
//!
//! Nothing here touches a clock, the network or the disk. Start at [`fold::Fold::push`].

pub mod compare;
mod convention;
pub mod curl;
pub mod decode;
pub mod dialect;
pub mod encode;
pub mod endpoint;
mod explain;
pub mod fold;
pub mod frame;
pub mod framing;
pub mod grpc;
pub mod json;
pub mod json_tree;
pub mod limits;
mod markdown;
pub mod media;
pub mod model;
pub mod probe;
pub mod problem;
pub mod query;
pub mod registry;
pub mod rules;
pub mod shorten;
pub mod signature;
pub mod skew;
pub mod table;
pub mod trace;
pub mod view;
