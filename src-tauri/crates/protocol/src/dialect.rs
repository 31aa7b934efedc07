//! The tables in which versions and bindings of A2A differ.

use serde::{Deserialize, Serialize};
use specta::Type;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Type)]
pub enum Version {
    #[serde(rename = "0.1")]
    V0_1,
    #[serde(rename = "0.2")]
    V0_2,
    #[serde(rename = "0.3")]
    V0_3,
    #[serde(rename = "1.0")]
    V1_0,
}

impl Version {
    /// Reads `0.3`, `0.3.0` or `v0.3`. Every 1.x is read as 1.0, which later ones only add to.
    pub fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.trim().trim_start_matches(['v', 'V']).split(['.', '-']);
        match (numbers.next()?, numbers.next()) {
            ("1", _) => Some(Self::V1_0),
            ("0", Some("1")) => Some(Self::V0_1),
            ("0", Some("2")) => Some(Self::V0_2),
            ("0", Some("3")) => Some(Self::V0_3),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::V0_1 => "0.1",
            Self::V0_2 => "0.2",
            Self::V0_3 => "0.3",
            Self::V1_0 => "1.0",
        }
    }

    pub fn extensions_header(self) -> &'static str {
        if self == Self::V1_0 { "a2a-extensions" } else { "x-a2a-extensions" }
    }
}

/// Where a card is looked for: the path since 0.3, then the earlier one.
pub const CARD_PATHS: [&str; 2] = ["/.well-known/agent-card.json", "/.well-known/agent.json"];
/// In 0.2 the extended card is not a call but a GET of this path, relative to the endpoint.
pub const EXTENDED_CARD_PATH_0_2: &str = "agent/authenticatedExtendedCard";
pub const VERSION_HEADER: &str = "a2a-version";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "lowercase")]
pub enum Binding {
    JsonRpc,
    Rest,
    Grpc,
}

impl Binding {
    /// Reads a card's name for it, or the command line's.
    pub fn parse(text: &str) -> Option<Self> {
        let letters: String = text.chars().filter(char::is_ascii_alphabetic).collect();
        match letters.to_ascii_lowercase().as_str() {
            "jsonrpc" => Some(Self::JsonRpc),
            "httpjson" | "rest" | "restapi" => Some(Self::Rest),
            "grpc" => Some(Self::Grpc),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::JsonRpc => "jsonrpc",
            Self::Rest => "rest",
            Self::Grpc => "grpc",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::JsonRpc => "JSON-RPC",
            Self::Rest => "HTTP+JSON",
            Self::Grpc => "gRPC",
        }
    }
}

/// The four ways in which tasks, messages and parts are written. The version alone does not pick one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Parts tagged with `type`.
    V0_1,
    /// Everything tagged with `kind`: 0.2 and 0.3 over JSON-RPC.
    Json0_3,
    /// 0.3 over HTTP+JSON and gRPC.
    Proto0_3,
    V1_0,
}

impl Shape {
    pub fn of(version: Version, binding: Binding) -> Self {
        match (version, binding) {
            (Version::V1_0, _) => Self::V1_0,
            (_, Binding::Rest | Binding::Grpc) => Self::Proto0_3,
            (Version::V0_1, Binding::JsonRpc) => Self::V0_1,
            (_, Binding::JsonRpc) => Self::Json0_3,
        }
    }

    pub fn has_references(self) -> bool {
        matches!(self, Self::Json0_3 | Self::V1_0)
    }

    pub fn is_proto(self) -> bool {
        matches!(self, Self::Proto0_3 | Self::V1_0)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::V0_1 => "A2A 0.1",
            Self::Json0_3 => "A2A 0.2 and 0.3 over JSON-RPC",
            Self::Proto0_3 => "A2A 0.3 over HTTP+JSON and gRPC",
            Self::V1_0 => "A2A 1.0",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Operation {
    Card,
    Send,
    Stream,
    Get,
    List,
    Cancel,
    Subscribe,
    PushSet,
    PushGet,
    PushList,
    PushDelete,
    ExtendedCard,
    /// A URL part, fetched because the user asked.
    Download,
    /// An agent's call to a push receiver.
    Webhook,
    Other,
}

/// What each dialect calls an operation; an empty name means that the dialect lacks it.
pub struct OperationNames {
    pub operation: Operation,
    pub rpc_0_1: &'static str,
    /// The spelling of 0.1 that articles use and no release has.
    pub rpc_article: &'static str,
    pub rpc_0_3: &'static str,
    pub grpc_0_3: &'static str,
    /// For JSON-RPC and gRPC alike.
    pub v1_0: &'static str,
    pub rest_verb: &'static str,
    pub rest_0_3: &'static str,
    pub rest_1_0: &'static str,
}

const fn names(operation: Operation, rpc: [&'static str; 5], rest: [&'static str; 3]) -> OperationNames {
    let ([rpc_0_1, rpc_article, rpc_0_3, grpc_0_3, v1_0], [rest_verb, rest_0_3, rest_1_0]) = (rpc, rest);
    OperationNames { operation, rpc_0_1, rpc_article, rpc_0_3, grpc_0_3, v1_0, rest_verb, rest_0_3, rest_1_0 }
}

/// A path that another one would also match comes before it.
#[rustfmt::skip]
pub static OPERATIONS: [OperationNames; 11] = [
    names(Operation::Send,
        ["tasks/send", "sendTask", "message/send", "SendMessage", "SendMessage"],
        ["POST", "/v1/message:send", "/message:send"]),
    names(Operation::Stream,
        ["tasks/sendSubscribe", "sendTaskSubscribe", "message/stream", "SendStreamingMessage", "SendStreamingMessage"],
        ["POST", "/v1/message:stream", "/message:stream"]),
    names(Operation::Cancel,
        ["tasks/cancel", "", "tasks/cancel", "CancelTask", "CancelTask"],
        ["POST", "/v1/tasks/{task}:cancel", "/tasks/{task}:cancel"]),
    names(Operation::Subscribe,
        ["tasks/resubscribe", "", "tasks/resubscribe", "TaskSubscription", "SubscribeToTask"],
        ["GET", "/v1/tasks/{task}:subscribe", "/tasks/{task}:subscribe"]),
    names(Operation::Get,
        ["tasks/get", "", "tasks/get", "GetTask", "GetTask"],
        ["GET", "/v1/tasks/{task}", "/tasks/{task}"]),
    names(Operation::List,
        ["", "", "", "", "ListTasks"],
        ["GET", "/v1/tasks", "/tasks"]),
    names(Operation::PushSet,
        ["tasks/pushNotification/set", "", "tasks/pushNotificationConfig/set",
         "CreateTaskPushNotificationConfig", "CreateTaskPushNotificationConfig"],
        ["POST", "/v1/tasks/{task}/pushNotificationConfigs", "/tasks/{task}/pushNotificationConfigs"]),
    names(Operation::PushGet,
        ["tasks/pushNotification/get", "", "tasks/pushNotificationConfig/get",
         "GetTaskPushNotificationConfig", "GetTaskPushNotificationConfig"],
        ["GET", "/v1/tasks/{task}/pushNotificationConfigs/{config}", "/tasks/{task}/pushNotificationConfigs/{config}"]),
    names(Operation::PushList,
        ["", "", "tasks/pushNotificationConfig/list",
         "ListTaskPushNotificationConfig", "ListTaskPushNotificationConfigs"],
        ["GET", "/v1/tasks/{task}/pushNotificationConfigs", "/tasks/{task}/pushNotificationConfigs"]),
    names(Operation::PushDelete,
        ["", "", "tasks/pushNotificationConfig/delete",
         "DeleteTaskPushNotificationConfig", "DeleteTaskPushNotificationConfig"],
        ["DELETE", "/v1/tasks/{task}/pushNotificationConfigs/{config}", "/tasks/{task}/pushNotificationConfigs/{config}"]),
    names(Operation::ExtendedCard,
        ["", "", "agent/getAuthenticatedExtendedCard", "GetAgentCard", "GetExtendedAgentCard"],
        ["GET", "/v1/card", "/extendedAgentCard"]),
];

impl OperationNames {
    /// The method's name, or for HTTP+JSON the path's template.
    pub fn name(&self, version: Version, binding: Binding) -> Option<&'static str> {
        let name = match (version, binding) {
            (Version::V1_0, Binding::Rest) => self.rest_1_0,
            (Version::V1_0, _) => self.v1_0,
            (Version::V0_1, Binding::JsonRpc) => self.rpc_0_1,
            (Version::V0_1, _) => "",
            (_, Binding::JsonRpc) => self.rpc_0_3,
            (_, Binding::Rest) => self.rest_0_3,
            (_, Binding::Grpc) => self.grpc_0_3,
        };
        (!name.is_empty()).then_some(name)
    }
}

impl Operation {
    pub fn names(self) -> Option<&'static OperationNames> {
        OPERATIONS.iter().find(|names| names.operation == self)
    }

    pub fn streams(self) -> bool {
        matches!(self, Self::Stream | Self::Subscribe)
    }

    pub fn sends_message(self) -> bool {
        matches!(self, Self::Send | Self::Stream)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Card => "card",
            Self::Send => "send",
            Self::Stream => "stream",
            Self::Get => "get",
            Self::List => "list",
            Self::Cancel => "cancel",
            Self::Subscribe => "subscribe",
            Self::PushSet => "set push config",
            Self::PushGet => "get push config",
            Self::PushList => "list push configs",
            Self::PushDelete => "delete push config",
            Self::ExtendedCard => "extended card",
            Self::Download => "download",
            Self::Webhook => "push delivery",
            Self::Other => "unknown",
        }
    }
}

pub fn interface_label(version: &str, binding: &str) -> String {
    format!("A2A {version} · {binding}")
}
