//! Turns an operation into the HTTP request that one interface of an agent expects.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use specta::Type;
use url::Url;

use super::Writer;
use crate::dialect::{
    Binding, EXTENDED_CARD_PATH_0_2, Operation, OperationNames, Shape, VERSION_HEADER, Version, interface_label,
};
use crate::frame::Headers;
use crate::grpc::{self, Direction};
use crate::json::{Json, object};
use crate::model::{Message, PartContent, PushConfig, TaskState};
use crate::problem::{Problem, ProblemKind};
use crate::view::Interface;

const PATH_SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// Where and how an agent is called.
#[derive(Debug, Clone, PartialEq)]
pub struct Route {
    pub url: Url,
    pub binding: Binding,
    pub version: Version,
    pub tenant: Option<String>,
    /// The URIs of the extensions to activate.
    pub extensions: Vec<String>,
    pub variants: Variants,
}

/// Points on which real servers of one dialect disagree.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Variants {
    pub double_base64: bool,
    /// `sendTask` and `sendTaskSubscribe`.
    pub article_methods: bool,
    pub subscribe_by_post: bool,
    /// On 0.3 HTTP+JSON, send the config alone rather than the whole request message.
    pub bare_push_config: bool,
}

#[derive(Debug, Clone)]
pub enum Call {
    Send { message: Box<Message>, options: SendOptions },
    Get { task: String, history_length: Option<u32> },
    List(ListFilter),
    Cancel { task: String },
    Subscribe { task: String },
    PushSet { task: String, config: PushConfig },
    PushGet { task: String, config: String },
    PushList { task: String },
    PushDelete { task: String, config: String },
    ExtendedCard,
}

#[derive(Debug, Clone, Default)]
pub struct SendOptions {
    pub stream: bool,
    pub blocking: bool,
    pub accepted_output_modes: Vec<String>,
    pub history_length: Option<u32>,
    pub push: Option<PushConfig>,
}

#[derive(Debug, Clone, Default, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ListFilter {
    pub context_id: Option<String>,
    pub state: Option<TaskState>,
    /// RFC 3339.
    pub changed_after: Option<String>,
    pub page_size: Option<u32>,
    pub page_token: Option<String>,
    pub history_length: Option<u32>,
    pub include_artifacts: bool,
}

#[derive(Debug, Clone)]
pub struct WireRequest {
    pub method: &'static str,
    pub url: Url,
    pub headers: Headers,
    pub body: Vec<u8>,
}

impl WireRequest {
    pub fn get(url: Url) -> Self {
        Self { method: "GET", url, headers: Vec::new(), body: Vec::new() }
    }
}

impl Call {
    pub fn operation(&self) -> Operation {
        match self {
            Self::Send { options, .. } if options.stream => Operation::Stream,
            Self::Send { .. } => Operation::Send,
            Self::Get { .. } => Operation::Get,
            Self::List(_) => Operation::List,
            Self::Cancel { .. } => Operation::Cancel,
            Self::Subscribe { .. } => Operation::Subscribe,
            Self::PushSet { .. } => Operation::PushSet,
            Self::PushGet { .. } => Operation::PushGet,
            Self::PushList { .. } => Operation::PushList,
            Self::PushDelete { .. } => Operation::PushDelete,
            Self::ExtendedCard => Operation::ExtendedCard,
        }
    }

    /// The task and the push config that a path names.
    fn resources(&self) -> (&str, &str) {
        match self {
            Self::Get { task, .. } | Self::Cancel { task } | Self::Subscribe { task } => (task, ""),
            Self::PushSet { task, .. } | Self::PushList { task } => (task, ""),
            Self::PushGet { task, config } | Self::PushDelete { task, config } => (task, config),
            Self::Send { .. } | Self::List(_) | Self::ExtendedCard => ("", ""),
        }
    }
}

impl Route {
    pub fn label(&self) -> String {
        interface_label(self.version.name(), self.binding.label())
    }

    pub fn interface(&self) -> Interface {
        Interface {
            url: self.url.to_string(),
            binding: Some(self.binding),
            version: Some(self.version),
            tenant: self.tenant.clone(),
            label: self.label(),
        }
    }

    fn writer(&self) -> Writer {
        Writer { shape: Shape::of(self.version, self.binding), double_base64: self.variants.double_base64 }
    }

    pub fn request(&self, call: &Call, rpc_id: u32) -> Result<WireRequest, Problem> {
        let operation = call.operation();
        let names = operation.names().expect("every call is in the table");
        let accept = if operation.streams() { "text/event-stream" } else { "application/json" };
        let mut request = WireRequest {
            method: "POST",
            url: self.url.clone(),
            headers: vec![("accept".into(), accept.into())],
            body: Vec::new(),
        };
        // Servers take the header's absence to mean 0.3, and some refuse 0.3 methods that come with it.
        if self.version == Version::V1_0 {
            request.headers.push((VERSION_HEADER.into(), "1.0".into()));
        }
        if !self.extensions.is_empty() {
            request.headers.push((self.version.extensions_header().into(), self.extensions.join(",")));
        }
        if (operation, self.version, self.binding) == (Operation::ExtendedCard, Version::V0_2, Binding::JsonRpc) {
            request.method = "GET";
            request.url = self.url.join(EXTENDED_CARD_PATH_0_2).expect("a relative path joins");
            return Ok(request);
        }
        self.check(call)?;
        let name = names.name(self.version, self.binding).unwrap_or_default();
        match self.binding {
            Binding::JsonRpc => {
                let from_article = self.variants.article_methods && !names.rpc_article.is_empty();
                let method = if from_article { names.rpc_article } else { name };
                let params = self.params(call);
                request.body =
                    object! { "jsonrpc" => "2.0", "id" => rpc_id, "method" => method, "params" => params }.to_vec();
            }
            Binding::Rest => self.rest(&mut request, call, names, name),
            Binding::Grpc => return self.grpc(request, call, name),
        }
        // application/a2a+json, which 1.0 recommends for HTTP+JSON, is refused by some servers; this is by none.
        if !request.body.is_empty() {
            request.headers.push(("content-type".into(), "application/json".into()));
        }
        Ok(request)
    }

    /// Whether this dialect can carry the call.
    pub fn check(&self, call: &Call) -> Result<(), Problem> {
        let operation = call.operation();
        if operation.names().and_then(|names| names.name(self.version, self.binding)).is_none() {
            return Err(Problem::new(ProblemKind::Input, "This interface cannot do that")
                .cause(format!("{} has no {} operation.", self.label(), operation.label()))
                .remedy("Choose another of the agent's interfaces, if it has one."));
        }
        let Call::Send { message, .. } = call else { return Ok(()) };
        let is_other =
            |content: &PartContent| matches!(content, PartContent::Data(json) if !json.get().starts_with('{'));
        if self.version < Version::V1_0 && message.parts.iter().any(|part| is_other(&part.content)) {
            return Err(Problem::new(ProblemKind::Input, "The data part is not a JSON object")
                .cause(format!("In {} a data part can hold only an object.", self.label()))
                .remedy("Wrap the value, as in {\"items\": [1, 2]}."));
        }
        Ok(())
    }

    fn rest(&self, request: &mut WireRequest, call: &Call, names: &OperationNames, template: &str) {
        let escape = |segment: &str| utf8_percent_encode(segment, PATH_SEGMENT).to_string();
        let (task, config) = call.resources();
        let tenant = self.tenant().map(|tenant| format!("/{}", escape(tenant))).unwrap_or_default();
        let tail = template.replace("{task}", &escape(task)).replace("{config}", &escape(config));
        request.url.set_path(&format!("{}{tenant}{tail}", self.url.path().trim_end_matches('/')));
        let by_post = self.variants.subscribe_by_post && names.operation == Operation::Subscribe;
        request.method = if by_post { "POST" } else { names.rest_verb };

        let params = self.params(call);
        if request.method == "POST" {
            let bare = params.get("config").filter(|_| self.variants.bare_push_config);
            request.body = bare.unwrap_or(&params).to_vec();
            return;
        }
        let is_in_path = |name: &str| ["id", "name", "parent", "taskId", "tenant"].contains(&name);
        for (name, value) in params.members().iter().filter(|(name, _)| !is_in_path(name)) {
            let raw = value.to_raw();
            request.url.query_pairs_mut().append_pair(name, value.as_str().unwrap_or(raw.get()));
        }
    }

    fn grpc(&self, mut request: WireRequest, call: &Call, method: &str) -> Result<WireRequest, Problem> {
        request.url.set_path(&format!(
            "{}/{}/{method}",
            self.url.path().trim_end_matches('/'),
            grpc::service(self.version)
        ));
        request.headers.retain(|(name, _)| name != "accept");
        request.headers.extend([("content-type".into(), grpc::CONTENT_TYPE.into()), ("te".into(), "trailers".into())]);
        let json = self.params(call).to_vec();
        request.body = grpc::from_json(self.version, call.operation(), Direction::Request, &json).map_err(|why| {
            Problem::new(ProblemKind::Input, "This cannot be sent over gRPC")
                .cause(why)
                .remedy("Correct it, or use another binding.")
        })?;
        Ok(request)
    }

    fn tenant(&self) -> Option<&String> {
        self.tenant.as_ref().filter(|_| self.version == Version::V1_0)
    }

    fn params<'a>(&'a self, call: &'a Call) -> Json<'a> {
        let writer = self.writer();
        let (task, config) = call.resources();
        let resource = || format!("tasks/{task}");
        let config_resource = |id: &str| format!("tasks/{task}/pushNotificationConfigs/{id}");
        let mut params = match (call, writer.shape) {
            (Call::Send { message, options }, _) => self.send_params(message, options),
            (Call::Get { history_length, .. }, Shape::Proto0_3) => {
                object! { "name" => resource(), "historyLength" => *history_length }
            }
            (Call::Get { history_length, .. }, _) => object! { "id" => task, "historyLength" => *history_length },
            (Call::Cancel { .. } | Call::Subscribe { .. }, Shape::Proto0_3) => object! { "name" => resource() },
            (Call::Cancel { .. } | Call::Subscribe { .. }, _) => object! { "id" => task },
            (Call::List(filter), _) => object! {
                "contextId" => filter.context_id.as_ref(),
                "status" => filter.state.map(|state| writer.state(state)),
                "statusTimestampAfter" => filter.changed_after.as_ref(),
                "pageSize" => filter.page_size,
                "pageToken" => filter.page_token.as_ref(),
                "historyLength" => filter.history_length,
                "includeArtifacts" => filter.include_artifacts.then_some(true),
            },
            (Call::PushSet { config, .. }, Shape::V1_0) => writer.push_config(config, Some(task)),
            (Call::PushSet { config, .. }, Shape::Proto0_3) => object! {
                "parent" => resource(),
                "configId" => config.id.as_ref(),
                "config" => object! {
                    "name" => config_resource(config.id.as_deref().unwrap_or(task)),
                    "pushNotificationConfig" => writer.push_config(config, None),
                },
            },
            (Call::PushSet { config, .. }, shape) => object! {
                if shape == Shape::V0_1 { "id" } else { "taskId" } => task,
                "pushNotificationConfig" => writer.push_config(config, None),
            },
            (Call::PushList { .. }, Shape::V1_0) => object! { "taskId" => task },
            (Call::PushList { .. }, Shape::Proto0_3) => object! { "parent" => resource() },
            (Call::PushList { .. }, _) => object! { "id" => task },
            (Call::PushGet { .. } | Call::PushDelete { .. }, shape) => match shape {
                Shape::V1_0 => object! { "taskId" => task, "id" => config },
                Shape::Proto0_3 => object! { "name" => config_resource(config) },
                Shape::Json0_3 => object! { "id" => task, "pushNotificationConfigId" => config },
                Shape::V0_1 => object! { "id" => task },
            },
            (Call::ExtendedCard, Shape::Json0_3) => Json::Null,
            (Call::ExtendedCard, _) => Json::Object(Vec::new()),
        };
        if let (Json::Object(members), Some(tenant)) = (&mut params, self.tenant()) {
            members.push(("tenant".into(), tenant.into()));
        }
        params
    }

    fn send_params<'a>(&self, message: &'a Message, options: &'a SendOptions) -> Json<'a> {
        let writer = self.writer();
        let modes = Json::list(&options.accepted_output_modes);
        let push = options.push.as_ref().map(|config| writer.push_config(config, None));
        if writer.shape == Shape::V0_1 {
            // Here the client names the task and the session. The message's id, which 0.1 does not carry, is fresh and serves.
            return object! {
                "id" => message.task_id.as_ref().or(message.id.as_ref()),
                "sessionId" => message.context_id.clone().or_else(|| Some(format!("session-{}", message.id.as_ref().filter(|_| message.task_id.is_none())?))),
                "message" => writer.message(message),
                "acceptedOutputModes" => modes,
                "pushNotification" => push,
                "historyLength" => options.history_length,
            };
        }
        let push_name = match writer.shape {
            Shape::V1_0 => "taskPushNotificationConfig",
            Shape::Proto0_3 => "pushNotification",
            _ => "pushNotificationConfig",
        };
        // Before 1.0, servers disagree on what an absent `blocking` means, and early 0.2 requires the modes.
        let (is_1_0, waits) = (self.version == Version::V1_0, options.blocking || options.stream);
        let configuration = object! {
            "acceptedOutputModes" => if modes.is_null() && !is_1_0 { Json::Array(Vec::new()) } else { modes },
            "blocking" => (!is_1_0).then_some(waits),
            "returnImmediately" => (is_1_0 && !waits).then_some(true),
            "historyLength" => options.history_length,
            push_name => push,
        };
        let configuration = (!configuration.members().is_empty()).then_some(configuration);
        object! { "message" => writer.message(message), "configuration" => configuration }
    }
}

impl Writer {
    pub fn push_config<'a>(self, config: &'a PushConfig, task: Option<&'a str>) -> Json<'a> {
        let authentication = config.auth_scheme.as_ref().map(|scheme| {
            let credentials = config.auth_credentials.as_ref();
            match self.shape {
                Shape::V1_0 => object! { "scheme" => scheme, "credentials" => credentials },
                _ => object! { "schemes" => Json::list([scheme]), "credentials" => credentials },
            }
        });
        object! {
            "taskId" => task,
            "id" => self.since_0_2(config.id.as_ref()),
            "url" => &config.url,
            "token" => config.token.as_ref(),
            "authentication" => authentication,
        }
    }
}
