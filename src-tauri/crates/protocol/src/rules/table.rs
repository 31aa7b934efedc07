//! The one table of rules, from which the reference in `docs/rules.md` is generated.

use super::{Rule, Severity};
use crate::dialect::Version::{self, V0_1, V0_2, V0_3, V1_0};

const ALL: (Version, Version) = (V0_1, V1_0);
const SINCE_0_2: (Version, Version) = (V0_2, V1_0);
const SINCE_0_3: (Version, Version) = (V0_3, V1_0);
const BEFORE_1_0: (Version, Version) = (V0_1, V0_3);
const ONLY_0_3: (Version, Version) = (V0_3, V0_3);
const ONLY_1_0: (Version, Version) = (V1_0, V1_0);

macro_rules! rules {
    ($($name:ident: $id:literal, $severity:ident, $versions:ident, $section:literal, $title:literal, $remedy:literal;)*) => {
        $(pub static $name: Rule = Rule {
            id: $id, severity: Severity::$severity, versions: $versions, section: $section, title: $title, remedy: $remedy,
        };)*
        pub static RULES: &[&Rule] = &[$(&$name),*];
    };
}

rules! {
    CARD_NOT_FOUND: "card.not-found", Warning, ALL, "8.1, 8.2 [5.1, 5.3]",
        "No card at either well-known path",
        "Serve the card at /.well-known/agent-card.json, where clients look for it.";
    CARD_OLD_PATH: "card.old-path", Warning, SINCE_0_3, "8.2 [5.3]",
        "The card is only at the path of A2A 0.2",
        "Serve it at /.well-known/agent-card.json too.";
    CARD_NO_ENDPOINT: "card.no-endpoint", Error, ALL, "8.3.1 [5.6.1]",
        "The card names no endpoint",
        "List the agent's URL under supportedInterfaces (A2A 1.0) or url (earlier versions).";
    CARD_UNUSABLE_ENDPOINT: "card.unusable-endpoint", Warning, ALL, "8.3.1 [5.6.1]",
        "Clients cannot reach the card's endpoint",
        "Put the full URL that clients use in the card, not the address that the server binds to.";
    CARD_NO_LEGACY_URL: "card.no-legacy-url", Note, ONLY_1_0, "",
        "Clients of A2A 0.3 cannot use this card",
        "To serve them too, add a 0.3 interface and a top-level url.";
    CARD_NO_TRANSPORT: "card.no-preferred-transport", Error, ONLY_0_3, "[5.6.1]",
        "The card does not say what its url speaks",
        "Set preferredTransport to JSONRPC, HTTP+JSON or GRPC.";
    CARD_TRANSPORT_CONFLICT: "card.transport-conflict", Error, ONLY_0_3, "[5.6.4]",
        "The main URL is declared with two transports",
        "Give each transport a URL of its own, or list the preferred one for this URL too.";
    CARD_MAIN_NOT_LISTED: "card.main-not-listed", Note, ONLY_0_3, "[5.6.2]",
        "additionalInterfaces leaves out the main interface",
        "Repeat url and preferredTransport in the list.";
    CARD_PATCH_VERSION: "card.patch-version", Note, ONLY_1_0, "3.6",
        "A protocol version with a patch number",
        "Write only the major and minor numbers, as in 1.0.";
    CARD_NO_TLS: "card.no-tls", Warning, ALL, "7.1 [4.1]",
        "A public endpoint without TLS",
        "Serve it over https, which production deployments must.";
    CARD_BINDING_NOT_URI: "card.binding-not-uri", Note, ONLY_1_0, "5.8",
        "A custom binding that is not named by a URI",
        "Use JSONRPC, HTTP+JSON or GRPC, or name your own binding by a URI.";
    CARD_EXTENSION_UNVERSIONED: "card.extension-unversioned", Note, ONLY_1_0, "4.6.3",
        "An extension's URI has no version",
        "Put a version in it, so that a breaking change can have a new one.";
    CARD_MODE_NOT_MEDIA_TYPE: "card.mode-not-media-type", Note, SINCE_0_2, "4.4.1 [5.5]",
        "A mode that is not a media type",
        "Write text/plain, not text.";
    CARD_SCHEME_SHAPE: "card.scheme-shape", Error, SINCE_0_2, "4.5.1 [5.5.3]",
        "A security scheme in the wrong shape",
        "In 1.0 wrap it, as in {\"apiKeySecurityScheme\": …}; before that, give it a type.";
    CARD_UNKNOWN_SCHEME: "card.unknown-scheme", Warning, SINCE_0_2, "4.4.1 [5.5]",
        "A requirement names a scheme that the card lacks",
        "Declare the scheme under securitySchemes, by the same name.";
    CARD_OLD_SECURITY: "card.old-security", Warning, ONLY_1_0, "4.4.1",
        "Requirements under the name that 1.0 dropped",
        "Move security to securityRequirements; clients of 1.0 take this agent for an open one.";
    CARD_HOLDS_CREDENTIALS: "card.holds-credentials", Warning, ALL, "14.3 [5.4]",
        "The public card holds a credential",
        "Take it out of the URL, replace it, and declare a security scheme.";
    CARD_NOT_CACHEABLE: "card.not-cacheable", Note, ONLY_1_0, "8.6.1",
        "The card is served without caching headers",
        "Send Cache-Control with a max-age, and an ETag.";
    CARD_SIGNATURE_HEADER: "card.signature-header", Error, ONLY_1_0, "8.4.2",
        "A signature without its algorithm or its key's id",
        "Put alg and kid in the protected header, as base64url JSON.";
    CARD_SIGNATURE_TYPE: "card.signature-type", Note, ONLY_1_0, "8.4.2",
        "A signature whose typ is not JOSE",
        "Set typ to JOSE in the protected header.";
    CARD_SIGNATURE_INVALID: "card.signature-invalid", Error, SINCE_0_3, "8.4.3 [5.5.6]",
        "The signature does not match the card",
        "Sign the card as it is served. If you did not change it, somebody else has.";
    CARD_SIGNATURE_FORM: "card.signature-not-canonical", Error, ONLY_1_0, "8.4.1",
        "The signature covers another form than the canonical one",
        "Sign the card as it is served, in RFC 8785 form, without its signatures and default values.";
    CARD_EXTENDED_OPEN: "card.extended-open", Error, SINCE_0_2, "13.3 [7.10]",
        "The extended card is given to anyone",
        "Require one of the public card's security schemes for it.";
    TAP_BREAKS_SIGNATURE: "tap.breaks-signature", Note, ALL, "",
        "Callers get a card whose signature no longer holds",
        "Give a client that verifies signatures the agent's own card, and the tap's address as its endpoint.";
    UNRELEASED_SPELLING: "json.unreleased-spelling", Warning, ALL, "",
        "A spelling that no A2A release has",
        "Use the specification's name; the SDKs do not read this one.";
    SNAKE_CASE: "json.snake-case", Error, ALL, "5.5 [11.1.5]",
        "A field name in snake_case",
        "Serialise with camelCase names (by_alias=True with Pydantic).";
    NULL_FIELD: "json.null", Warning, ALL, "",
        "A field set to null",
        "Leave the field out (exclude_none=True with Pydantic).";
    WRONG_TYPE: "json.wrong-type", Error, ALL, "4 [11.1.5]",
        "A value of the wrong type",
        "Send the type that the specification gives for the field.";
    MISSING_FIELD: "json.missing-field", Error, ALL, "5.7 [5.5, 6]",
        "A required field is missing",
        "Add the field; strict clients reject the whole object without it.";
    EMPTY_LIST: "json.empty-list", Error, ONLY_1_0, "5.7",
        "A required list is empty",
        "Put at least one element in it.";
    BAD_TIMESTAMP: "json.timestamp", Error, ALL, "5.6.1 [6.2]",
        "A timestamp in the wrong form",
        "Write it like 2027-01-02T15:00:00.000Z.";
    BROKEN_TEXT: "json.broken-text", Warning, ALL, "",
        "Text cut in the middle of a character",
        "Cut chunks between characters, not between the halves of a surrogate pair.";
    MIXED_DIALECT: "dialect.mixed", Error, ALL, "3.6.2, 5.5 [11.1.5]",
        "Spelled as in another version of A2A",
        "Keep to the version and binding that the request used, or that the card declares.";
    WRONG_DIALECT: "dialect.not-as-declared", Error, ALL, "8.3.1 [5.6.1]",
        "The agent speaks another version than its card suggests",
        "Make the card state the version that the agent serves.";
    VERSION_NOT_SENT: "version.not-sent", Error, ONLY_1_0, "3.6.1",
        "A call of 1.0 without its version",
        "Send the header A2A-Version: 1.0; without it the agent must assume 0.3.";
    VERSION_NOT_REFUSED: "version.not-refused", Error, ONLY_1_0, "3.6.2",
        "An unsupported version was not refused as one",
        "Answer it with VersionNotSupportedError.";
    UNREADABLE: "response.unreadable", Error, ALL, "3.1, 8.1 [5.1, 7]",
        "A successful response that is not A2A",
        "Answer with what the operation returns, or with an error.";
    WRONG_RESULT: "response.wrong-result", Error, ALL, "3.1, 3.2.3 [7]",
        "A result of the wrong kind for its operation",
        "A send returns a task or a message, and get and cancel a task. In 1.0 only a send's result and events are wrapped.";
    WRONG_TASK: "response.wrong-task", Error, ALL, "3.1.3, 3.4.2 [7.3]",
        "An answer about another task",
        "Answer about the task that the call named, or refuse it.";
    RESULT_AND_ERROR: "rpc.result-and-error", Error, ALL, "9.1 [6.11.2]",
        "A response with both a result and an error",
        "Send exactly one of result and error.";
    NO_ENVELOPE: "rpc.no-envelope", Error, ALL, "9.1 [6.11.2]",
        "A response without its JSON-RPC result",
        "Wrap it as {\"jsonrpc\": \"2.0\", \"id\": …, \"result\": …}.";
    RPC_VERSION: "rpc.version", Error, ALL, "9.1, 9.3 [6.11]",
        "Not marked as JSON-RPC 2.0",
        "Set jsonrpc to \"2.0\".";
    RPC_WRONG_ID: "rpc.wrong-id", Error, ALL, "9.1 [6.11.2]",
        "A response without its request's id",
        "Repeat the id exactly, or send null if the request could not be read.";
    CONTENT_TYPE: "http.content-type", Error, ALL, "9.1 [3.2.1, 3.2.3]",
        "JSON under another Content-Type",
        "Send Content-Type: application/json.";
    NOT_A2A_JSON: "http.not-a2a-json", Note, ONLY_1_0, "11.1",
        "HTTP+JSON without its own media type",
        "Answer with Content-Type: application/a2a+json.";
    REDIRECT: "http.redirect", Warning, ALL, "",
        "The endpoint redirects",
        "Many clients do not follow a redirect of a call. Put the final URL in the card.";
    ERROR_INCOMPLETE: "error.incomplete", Error, ALL, "3.3.2 [6.12]",
        "An error without a code or a message",
        "Give every error a numeric code and a message.";
    ERROR_DETAIL_UNTYPED: "error.detail-untyped", Error, ONLY_1_0, "3.3.2, 9.5, 11.6",
        "An error's details have no @type",
        "Make them an array of objects, each with an @type.";
    ERROR_NO_INFO: "error.no-info", Error, ONLY_1_0, "10.6, 11.6",
        "An A2A error without its ErrorInfo",
        "Add a google.rpc.ErrorInfo with the reason, and the domain a2a-protocol.org.";
    ERROR_WRONG_CODE: "error.wrong-code", Error, ALL, "5.4 [8]",
        "Refused with the wrong error",
        "Use the specification's code for this case, by which clients decide what to do.";
    AUTH_NOT_ENFORCED: "auth.not-enforced", Error, SINCE_0_2, "7.4 [4.4]",
        "A call without credentials was served",
        "Enforce the card's security requirements, or take them out of the card.";
    AUTH_NO_CHALLENGE: "auth.no-challenge", Note, ALL, "3.3.2, 7.4 [4.4]",
        "A 401 that does not say how to sign in",
        "Send a WWW-Authenticate header.";
    AUTH_UNEXPLAINED: "auth.unexplained", Warning, SINCE_0_2, "7.6.1 [4.5]",
        "auth-required with no explanation",
        "Say in the status message what is needed, unless that was agreed elsewhere.";
    CAPABILITY_NOT_REFUSED: "capability.not-refused", Error, ONLY_1_0, "3.3.4",
        "A capability that the card lacks was served",
        "Declare it in the card, or refuse it with the error for it.";
    CAPABILITY_BROKEN: "capability.broken", Error, ALL, "3.1, 8.3.1 [5.6, 11.1]",
        "What the card declares does not work",
        "Make it work on this interface, or take it out of the card.";
    EXTENSION_NOT_ENFORCED: "extension.not-enforced", Error, ONLY_1_0, "3.3.4",
        "A call without a required extension was served",
        "Refuse it with ExtensionSupportRequiredError, or do not mark the extension as required.";
    UNKNOWN_FIELD_REFUSED: "request.unknown-field-refused", Note, ONLY_1_0, "5.7",
        "A field that the agent does not know was refused",
        "Ignore unknown fields, so that newer clients keep working.";
    BAD_CALL_ACCEPTED: "request.bad-call-accepted", Error, ALL, "3.3.2, 3.4.2 [8]",
        "A call that cannot be right was served",
        "Refuse unknown tasks, unknown methods and broken JSON with their errors.";
    BINDINGS_DISAGREE: "binding.disagrees", Error, SINCE_0_3, "5.1 [3.4.1]",
        "The agent's bindings behave differently",
        "Serve every binding from the same handler and the same task store.";
    UNKNOWN_STATE: "task.unknown-state", Error, ALL, "4.1.3 [6.3]",
        "A task state that A2A does not have",
        "Use one of the specification's states, and put the detail in the status message.";
    TASK_ID_REUSED: "task.id-reused", Error, ONLY_1_0, "3.4.2",
        "A new task has the id of a finished one",
        "Generate a new id for each task.";
    FINISHED_TASK_ACCEPTED: "task.finished-accepted", Error, SINCE_0_2, "3.1.1, 3.1.5 [6.1, 8.2]",
        "A finished task took a message or was canceled",
        "Refuse both: a final state is final.";
    FINISHED_TASK_SUBSCRIBED: "task.finished-subscribed", Error, ONLY_1_0, "3.1.6",
        "A subscription to a finished task was served",
        "Refuse it with UnsupportedOperationError.";
    RESULT_IN_MESSAGE: "task.result-in-message", Note, SINCE_0_2, "3.7 [6.1]",
        "A completed task has its result in a message",
        "Return results as artifacts, which clients can get again later.";
    EMPTY_SUCCESS: "task.empty-success", Note, ALL, "",
        "A task completed with nothing to show",
        "Return an artifact, or fail the task if the work went wrong.";
    TASK_LEFT_WAITING: "task.left-waiting", Note, SINCE_0_2, "3.4.3",
        "A message began a new task while another waits for input",
        "To answer the waiting task, send its taskId with the contextId.";
    STORE_DISAGREES: "task.store-disagrees", Warning, ALL, "",
        "The stored task is not what the agent had said",
        "Save each state and chunk before announcing it, whether or not the first caller is still listening.";
    CONTEXT_REPLACED: "context.replaced", Error, ONLY_1_0, "3.4.1, 3.4.3",
        "The agent answered in another context",
        "Keep the caller's contextId, or the task's, or refuse the message.";
    CONTEXT_MISMATCH_ACCEPTED: "context.mismatch-accepted", Error, ONLY_1_0, "3.4.3",
        "A message with the wrong context for its task was served",
        "Refuse a contextId that is not the task's.";
    RETURNED_EARLY: "send.returned-early", Error, ONLY_1_0, "3.2.2",
        "A blocking send returned while the task was working",
        "Wait until the task ends or needs input, unless returnImmediately is set.";
    DID_NOT_RETURN: "send.did-not-return", Warning, ONLY_1_0, "3.2.2",
        "A send that was to return at once waited for the work",
        "With returnImmediately, answer as soon as the task exists.";
    HISTORY_TOO_LONG: "history.too-long", Error, ONLY_1_0, "3.1.3, 3.2.4",
        "More history than was asked for",
        "Return at most historyLength messages, the latest ones, and none for 0.";
    UNKNOWN_ROLE: "message.unknown-role", Error, ALL, "4.1.5 [6.4]",
        "A role that A2A does not have",
        "Send messages as the user or as the agent.";
    TOKENS_AS_STATUS: "message.tokens-as-status", Note, ALL, "3.7",
        "Text is streamed as status messages",
        "Stream it as chunks of one artifact; most clients show each status message apart.";
    UNKNOWN_PART: "part.unknown", Error, ALL, "4.1.6 [6.5]",
        "A part with no text, data or file",
        "Give each part exactly one kind of content.";
    SEVERAL_CONTENTS: "part.several-contents", Error, ALL, "4.1.6 [6.5]",
        "A part with more than one content",
        "Give each its own part; clients show only one of them.";
    BAD_BASE64: "part.bad-base64", Error, ALL, "4.1.6 [6.6.1]",
        "A file that is not base64",
        "Encode the file's bytes as base64, with no data: prefix.";
    DOUBLE_BASE64: "part.double-base64", Warning, ALL, "",
        "A file encoded as base64 twice",
        "Put the file's own bytes in the field. Version 0.3 of the Python SDK has this fault on HTTP+JSON and gRPC.";
    WRONG_MEDIA_TYPE: "part.wrong-media-type", Warning, ALL, "",
        "A file that is not what its media type says",
        "Declare the type that the bytes have; most clients go by the declaration.";
    APPEND_UNKNOWN: "artifact.append-unknown", Warning, ALL, "4.2.2 [7.2.3]",
        "Appended to an artifact that was never sent",
        "Some clients drop this chunk. Send the first chunk with append: false.";
    AFTER_LAST_CHUNK: "artifact.after-last-chunk", Warning, ALL, "4.2.2 [7.2.3]",
        "Appended to an artifact after its last chunk",
        "Set lastChunk on the final chunk only.";
    TEXT_REPLACED: "artifact.text-replaced", Note, ALL, "4.2.2 [7.2.3]",
        "A chunk replaced the text before it",
        "If it was meant to go on from there, set append: true.";
    ID_PER_CHUNK: "artifact.id-per-chunk", Note, SINCE_0_2, "4.2.2 [7.2.3]",
        "Each chunk of a text has an artifact id of its own",
        "Keep one artifactId, and set append: true from the second chunk on.";
    ANSWER_REPEATED: "artifact.repeated-in-status", Note, ALL, "",
        "The answer is sent twice",
        "Leave it out of the status message; clients show both.";
    NO_TASK_FIRST: "stream.no-task-first", Error, ONLY_1_0, "3.1.2, 3.1.6",
        "A stream that does not begin with its task",
        "Send the Task first, also for a follow-up and a subscription.";
    AFTER_MESSAGE: "stream.event-after-message", Error, ONLY_1_0, "3.1.2",
        "A stream that goes on after a bare message",
        "Send one Message and close, or begin with a Task.";
    AFTER_FINAL_STATE: "stream.event-after-terminal", Error, ALL, "3.1.2 [6.1]",
        "An update after the task's final state",
        "Send artifacts before the final status, then close the stream.";
    OUT_OF_ORDER: "stream.out-of-order", Error, ONLY_1_0, "3.5.2",
        "Events came out of order",
        "Deliver them in the order in which they were made.";
    STREAMS_DIFFER: "stream.parallel-differs", Error, ONLY_1_0, "3.5.2",
        "Two streams of one task got different events",
        "Send every event to every open stream.";
    LEFT_OPEN: "stream.left-open", Error, ONLY_1_0, "3.1.2, 3.1.6",
        "The stream stayed open after the final state",
        "Close it once the task has ended.";
    NO_FINAL_FLAG: "stream.no-final", Warning, BEFORE_1_0, "[7.2.2]",
        "The stream's last event is not marked final",
        "Set final: true on it; clients wait for that flag.";
    BROKEN_EVENT: "stream.broken-event", Error, ALL, "9.4.2, 11.7 [3.3]",
        "An event that cannot be read",
        "Put one whole A2A object, as JSON, in the data of each event.";
    NOT_SSE: "stream.not-sse", Error, ALL, "9.4.2, 11.7 [3.3]",
        "A streaming call answered without server-sent events",
        "Answer with Content-Type: text/event-stream and one data: event per update.";
    STREAM_CUT: "stream.cut", Warning, ALL, "11.7 [7.2]",
        "The stream ended while the task was working",
        "Keep the stream open until the task ends or waits, and check the timeouts of any proxy in between.";
    LIST_NO_TOKEN: "list.no-page-token", Error, ONLY_1_0, "3.1.4",
        "A task list without nextPageToken",
        "Always send it, as an empty string on the last page.";
    LIST_UNSORTED: "list.unsorted", Error, ONLY_1_0, "3.1.4",
        "A task list that is not newest first",
        "Sort by the time of each task's status, descending.";
    LIST_HAS_ARTIFACTS: "list.has-artifacts", Error, ONLY_1_0, "3.1.4",
        "A task list with artifacts that were not asked for",
        "Leave the field out unless includeArtifacts is set.";
    PUSH_BODY: "push.body", Error, ONLY_1_0, "4.3.3",
        "A delivery that is not a StreamResponse",
        "Post an object with exactly one of task, message, statusUpdate and artifactUpdate.";
    PUSH_NO_CREDENTIALS: "push.no-credentials", Error, ONLY_1_0, "4.3.3",
        "A delivery without the configured credentials",
        "Send the config's authentication in the Authorization header.";
    PUSH_NOT_DELIVERED: "push.not-delivered", Error, ONLY_1_0, "4.3.3",
        "A webhook that was never called",
        "Try to deliver at least once to each configured webhook.";
    PUSH_DELETE_NOT_IDEMPOTENT: "push.delete-not-idempotent", Error, ONLY_1_0, "3.1.10",
        "Deleting a push config twice fails",
        "Answer the second delete as the first.";
}
