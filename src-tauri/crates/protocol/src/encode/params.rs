//! The parameters of each call, which every dialect names and nests in its own way.

use super::Writer;
use super::{Call, Route, SendOptions};
use crate::dialect::{Shape, Version};
use crate::json::{Json, object};
use crate::model::Message;

impl Route {
    fn writer(&self) -> Writer {
        Writer { shape: Shape::of(self.version, self.binding), double_base64: self.variants.double_base64 }
    }

    pub(super) fn params<'a>(&'a self, call: &'a Call) -> Json<'a> {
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
