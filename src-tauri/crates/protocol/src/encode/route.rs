//! Turns a call into the HTTP request that one interface of an agent expects.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use url::Url;

use super::Call;
use crate::dialect::{
    Binding, EXTENDED_CARD_PATH_0_2, Operation, OperationNames, VERSION_HEADER, Version, interface_label,
};
use crate::frame::Headers;
use crate::grpc::{self, Direction};
use crate::json::object;
use crate::model::PartContent;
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

    pub(super) fn tenant(&self) -> Option<&String> {
        self.tenant.as_ref().filter(|_| self.version == Version::V1_0)
    }
}
