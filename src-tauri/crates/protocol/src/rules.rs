//! The one table of what can be wrong with what an agent says.

use serde::Serialize;
use specta::Type;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum Severity {
    /// Breaks a MUST of the specification.
    Error,
    /// Will trip other clients.
    Warning,
    Note,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub id: &'static str,
    pub severity: Severity,
    pub title: &'static str,
    pub remedy: &'static str,
}

/// A rule that was broken, before the fold gives it a position.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Note {
    pub rule: &'static Rule,
    pub message: String,
}

impl Rule {
    pub fn broken(&'static self, message: impl Into<String>) -> Note {
        Note { rule: self, message: message.into() }
    }
}

macro_rules! rules {
    ($($name:ident: $id:literal, $severity:ident, $title:literal, $remedy:literal;)*) => {
        $(pub static $name: Rule = Rule { id: $id, severity: Severity::$severity, title: $title, remedy: $remedy };)*
    };
}

rules! {
    CARD_NO_ENDPOINT: "card.no-endpoint", Error, "The card names no endpoint",
        "List the agent's URL under supportedInterfaces (A2A 1.0) or url (earlier versions).";
    CARD_UNUSABLE_ENDPOINT: "card.unusable-endpoint", Warning, "Clients cannot reach the card's endpoint",
        "Put the full URL that clients use in the card, not the address that the server binds to.";
    CARD_NO_LEGACY_URL: "card.no-legacy-url", Note, "Clients of A2A 0.3 cannot use this card",
        "To serve them too, add a 0.3 interface and a top-level url.";
    TAP_BREAKS_SIGNATURE: "tap.breaks-signature", Note, "Callers get a card whose signature no longer holds",
        "Give a client that verifies signatures the agent's own card, and the tap's address as its endpoint.";
    UNRELEASED_SPELLING: "json.unreleased-spelling", Warning, "A spelling that no A2A release has",
        "Use the specification's name; the SDKs do not read this one.";
    SNAKE_CASE: "json.snake-case", Warning, "A field name in snake_case",
        "Serialise with camelCase names (by_alias=True with Pydantic).";
    NULL_FIELD: "json.null", Warning, "A field set to null",
        "Leave the field out (exclude_none=True with Pydantic).";
    WRONG_TYPE: "json.wrong-type", Error, "A value of the wrong type",
        "Send the type that the specification gives for the field.";
    MISSING_FIELD: "json.missing-field", Error, "A required field is missing",
        "Add the field; strict clients reject the whole object without it.";
    BROKEN_TEXT: "json.broken-text", Warning, "Text cut in the middle of a character",
        "Cut chunks between characters, not between the halves of a surrogate pair.";
    MIXED_DIALECT: "dialect.mixed", Warning, "Spelled as in another version of A2A",
        "Keep to the version and binding that the request used, or that the card declares.";
    WRONG_DIALECT: "dialect.not-as-declared", Warning, "The agent speaks another version than its card suggests",
        "Make the card state the version that the agent serves.";
    UNKNOWN_STATE: "task.unknown-state", Error, "A task state that A2A does not have",
        "Use one of the specification's states, and put the detail in the status message.";
    UNKNOWN_ROLE: "message.unknown-role", Error, "A role that A2A does not have",
        "Send messages as the user or as the agent.";
    UNKNOWN_PART: "part.unknown", Error, "A part with no text, data or file",
        "Give each part exactly one kind of content.";
    BAD_BASE64: "part.bad-base64", Error, "A file that is not base64",
        "Encode the file's bytes as base64, with no data: prefix.";
    DOUBLE_BASE64: "part.double-base64", Warning, "A file encoded as base64 twice",
        "Put the file's own bytes in the field. Version 0.3 of the Python SDK has this fault on HTTP+JSON and gRPC.";
    RESULT_AND_ERROR: "rpc.result-and-error", Error, "A response with both a result and an error",
        "Send exactly one of result and error.";
    NO_ENVELOPE: "rpc.no-envelope", Error, "A response without its JSON-RPC envelope",
        "Wrap it as {\"jsonrpc\": \"2.0\", \"id\": …, \"result\": …}.";
    APPEND_UNKNOWN: "artifact.append-unknown", Warning, "Appended to an artifact that was never sent",
        "Some clients drop this chunk. Send the first chunk with append: false.";
    AFTER_LAST_CHUNK: "artifact.after-last-chunk", Warning, "Appended to an artifact after its last chunk",
        "Set lastChunk on the final chunk only.";
    AFTER_FINAL_STATE: "stream.event-after-terminal", Error, "An update after the task's final state",
        "Send artifacts before the final status, then close the stream.";
    STORE_DISAGREES: "task.store-disagrees", Warning, "The stored task is behind what the agent had said",
        "Save each state before announcing it, whether or not the first caller is still listening.";
    BROKEN_EVENT: "stream.broken-event", Error, "An event that cannot be read",
        "Put one whole A2A object, as JSON, in the data of each event.";
    NOT_SSE: "stream.not-sse", Warning, "A streaming call answered without server-sent events",
        "Answer with Content-Type: text/event-stream and one data: event per update.";
    STREAM_CUT: "stream.cut", Warning, "The stream ended while the task was working",
        "Keep the stream open until the task ends or waits, and check the timeouts of any proxy in between.";
    REDIRECT: "http.redirect", Warning, "The endpoint redirects",
        "Many clients do not follow a redirect of a call. Put the final URL in the card.";
}
