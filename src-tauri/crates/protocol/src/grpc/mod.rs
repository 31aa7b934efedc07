//! gRPC as a translation to and from ProtoJSON, so that one decoder and one encoder serve every binding.

mod schema;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;
use prost::Message;
use prost_reflect::{DynamicMessage, MessageDescriptor};

use crate::decode::{AgentError, error_code_in};
use crate::dialect::{Operation, Version};
use crate::frame::{Headers, header};

pub const CONTENT_TYPE: &str = "application/grpc";
/// A flag for compression, then the length.
const PREFIX_BYTES: usize = 5;
pub const UNAUTHENTICATED: u32 = 16;
pub const PERMISSION_DENIED: u32 = 7;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Direction {
    Request,
    Response,
}

pub fn is_grpc(headers: &Headers) -> bool {
    header(headers, "content-type").is_some_and(|found| found.starts_with(CONTENT_TYPE))
}

pub fn service(version: Version) -> &'static str {
    if version == Version::V1_0 { "lf.a2a.v1.A2AService" } else { "a2a.v1.A2AService" }
}

/// How many bytes the message at the start has with its prefix, once the prefix has arrived.
pub fn framed_length(bytes: &[u8]) -> Option<usize> {
    let [_, length @ ..] = *bytes.first_chunk::<PREFIX_BYTES>()?;
    Some(PREFIX_BYTES + u32::from_be_bytes(length) as usize)
}

fn descriptor(version: Version, operation: Operation, direction: Direction) -> Result<MessageDescriptor, String> {
    let (request, response) = match operation {
        Operation::Send | Operation::Stream => ("SendRequest", "Update"),
        Operation::Get => ("GetRequest", "Task"),
        Operation::Cancel => ("TaskRequest", "Task"),
        Operation::Subscribe => ("TaskRequest", "Update"),
        Operation::List => ("ListRequest", "TaskList"),
        Operation::PushSet => ("PushSetRequest", "PushConfig"),
        Operation::PushGet => ("PushConfigRequest", "PushConfig"),
        Operation::PushList => ("PushListRequest", "PushList"),
        Operation::PushDelete => ("PushConfigRequest", "Nothing"),
        Operation::ExtendedCard => ("CardRequest", "Card"),
        _ => ("", ""),
    };
    let name = if direction == Direction::Request { request } else { response };
    schema::message(version, name).ok_or_else(|| "A2A has no such gRPC method.".into())
}

/// The error is a sentence.
pub fn to_json(version: Version, operation: Operation, direction: Direction, framed: &[u8]) -> Result<Vec<u8>, String> {
    if framed_length(framed) != Some(framed.len()) {
        return Err("It is not one whole gRPC message.".into());
    } else if framed[0] != 0 {
        return Err("The gRPC message is compressed, which the call did not allow.".into());
    }
    let unreadable =
        |error: &dyn std::fmt::Display| format!("It is not the protobuf message that A2A defines: {error}.");
    let message = DynamicMessage::decode(descriptor(version, operation, direction)?, &framed[PREFIX_BYTES..]);
    serde_json::to_vec(&message.map_err(|error| unreadable(&error))?).map_err(|error| unreadable(&error))
}

pub fn from_json(version: Version, operation: Operation, direction: Direction, json: &[u8]) -> Result<Vec<u8>, String> {
    let descriptor = descriptor(version, operation, direction)?;
    let message = DynamicMessage::deserialize(descriptor, &mut serde_json::Deserializer::from_slice(json));
    let bytes = message.map_err(|error| format!("Protobuf cannot hold it: {error}."))?.encode_to_vec();
    Ok([&[0], &(bytes.len() as u32).to_be_bytes()[..], &bytes].concat())
}

/// The card as a reader of 1.0's protobuf keeps it.
pub fn known_card_fields(card: &serde_json::Value) -> Option<serde_json::Value> {
    let options = prost_reflect::DeserializeOptions::new().deny_unknown_fields(false);
    serde_json::to_value(
        DynamicMessage::deserialize_with_options(schema::message(Version::V1_0, "Card")?, card, &options).ok()?,
    )
    .ok()
}

/// The status and the error in a call's trailers, unless it succeeded.
pub fn error(trailers: &Headers) -> Option<(u32, AgentError)> {
    let status: u32 = header(trailers, "grpc-status")?.parse().ok().filter(|status| *status != 0)?;
    let text = percent_decode_str(header(trailers, "grpc-message").unwrap_or_default()).decode_utf8_lossy();
    // The details are protobuf, in which the reason stands as plain text.
    let details = header(trailers, "grpc-status-details-bin")
        .and_then(|bin| STANDARD_NO_PAD.decode(bin.trim_end_matches('=')).ok());
    let lacks_method = ["method", "service"].iter().any(|word| text.to_ascii_lowercase().contains(word));
    let by_status = match status {
        3 => Some(-32602),
        5 => Some(-32001),
        12 if lacks_method || text.is_empty() => Some(-32601),
        12 => Some(-32004),
        13 => Some(-32603),
        _ => None,
    };
    let details = String::from_utf8_lossy(&details.unwrap_or_default()).into_owned();
    let code = error_code_in(&details).or(error_code_in(&text)).or(by_status);
    Some((
        status,
        AgentError {
            code,
            message: format!("{text} (gRPC status {status})").trim_start().into(),
            has_info: details.contains("google.rpc.ErrorInfo"),
        },
    ))
}

/// The value of `grpc-status-details-bin`: a `google.rpc.Status` that holds one `ErrorInfo`.
pub fn error_details(status: u32, message: &str, reason: &str) -> String {
    use prost::encoding::{bytes, string, uint32};
    let (mut info, mut any, mut whole) = (Vec::new(), Vec::new(), Vec::new());
    string::encode(1, &reason.into(), &mut info);
    string::encode(2, &"a2a-protocol.org".into(), &mut info);
    string::encode(1, &"type.googleapis.com/google.rpc.ErrorInfo".into(), &mut any);
    bytes::encode(2, &info, &mut any);
    uint32::encode(1, &status, &mut whole);
    string::encode(2, &message.into(), &mut whole);
    bytes::encode(3, &any, &mut whole);
    STANDARD_NO_PAD.encode(whole)
}
