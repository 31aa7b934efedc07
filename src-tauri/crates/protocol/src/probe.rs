//! The calls with which an agent is checked, and what each must lead to.

use serde::{Deserialize, Serialize};

use crate::dialect::{VERSION_HEADER, Version};
use crate::encode::WireRequest;
use crate::rules::{self, Rule};

/// Its serde form is part of the file format.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Probe {
    Send,
    Get,
    /// Of a task that was made on another binding.
    GetAcross,
    List,
    Stream,
    Answer,
    Cancel,
    CancelFinished,
    SendToFinished,
    SubscribeFinished,
    WrongContext,
    GetUnknown,
    CancelUnknown,
    SendToUnknown,
    UnknownMethod,
    BrokenJson,
    UnknownVersion,
    UnknownField,
    PushSend,
    /// A get, made once a delivery should have come.
    PushDelivered,
    PushSet,
    PushGet,
    PushList,
    PushDelete,
    PushDeleteAgain,
    ExtendedCard,
}

#[derive(Debug, Clone, Copy)]
pub enum Expectation {
    /// Otherwise this rule is broken.
    Served(&'static Rule),
    /// With this code, if the version has one for the case.
    Refused(Option<i32>),
}

impl Probe {
    pub fn title(self) -> &'static str {
        match self {
            Self::Send => "Takes a message",
            Self::Get => "Returns its task",
            Self::GetAcross => "Knows a task from another binding",
            Self::List => "Lists its tasks",
            Self::Stream => "Streams as its card says",
            Self::Answer => "Takes an answer to its question",
            Self::Cancel => "Cancels a task",
            Self::CancelFinished => "Refuses to cancel a finished task",
            Self::SendToFinished => "Refuses a message to a finished task",
            Self::SubscribeFinished => "Refuses to subscribe to a finished task",
            Self::WrongContext => "Refuses a task in the wrong context",
            Self::GetUnknown => "Refuses to get an unknown task",
            Self::CancelUnknown => "Refuses to cancel an unknown task",
            Self::SendToUnknown => "Refuses a message to an unknown task",
            Self::UnknownMethod => "Refuses an unknown method",
            Self::BrokenJson => "Refuses broken JSON",
            Self::UnknownVersion => "Refuses an unknown version",
            Self::UnknownField => "Ignores an unknown field",
            Self::PushSend => "Takes a webhook with a message",
            Self::PushDelivered => "Calls the webhook",
            Self::PushSet => "Takes push configs as its card says",
            Self::PushGet => "Returns a push config",
            Self::PushList => "Lists push configs",
            Self::PushDelete => "Deletes a push config",
            Self::PushDeleteAgain => "Deletes a push config twice",
            Self::ExtendedCard => "Has an extended card as its card says",
        }
    }

    /// For a capability that the card declares.
    pub fn expectation(self, version: Version) -> Expectation {
        let in_1_0 = |code| Expectation::Refused((version == Version::V1_0).then_some(code));
        match self {
            Self::CancelFinished => Expectation::Refused(Some(-32002)),
            Self::SendToFinished | Self::SubscribeFinished => in_1_0(-32004),
            Self::WrongContext => Expectation::Refused(None),
            Self::GetUnknown | Self::CancelUnknown | Self::SendToUnknown => Expectation::Refused(Some(-32001)),
            Self::UnknownMethod => Expectation::Refused(Some(-32601)),
            Self::BrokenJson => Expectation::Refused(Some(-32700)),
            Self::UnknownVersion => in_1_0(-32009),
            Self::GetAcross => Expectation::Served(&rules::BINDINGS_DISAGREE),
            Self::UnknownField => Expectation::Served(&rules::UNKNOWN_FIELD_REFUSED),
            Self::PushDeleteAgain => Expectation::Served(&rules::PUSH_DELETE_NOT_IDEMPOTENT),
            _ => Expectation::Served(&rules::CAPABILITY_BROKEN),
        }
    }

    /// Makes a sound request into the unsound one that the probe is. All but the version's are for JSON-RPC.
    pub fn alter(self, request: &mut WireRequest) {
        let mut edit = |change: fn(&mut serde_json::Value)| {
            let mut json = serde_json::from_slice(&request.body).unwrap_or_default();
            change(&mut json);
            request.body = json.to_string().into();
        };
        match self {
            Self::UnknownMethod => edit(|json| json["method"] = "a2a-lens/noSuchMethod".into()),
            Self::UnknownField => edit(|json| json["params"]["a2aLensUnknownField"] = true.into()),
            Self::BrokenJson => request.body.truncate(request.body.len() / 2),
            Self::UnknownVersion => request
                .headers
                .iter_mut()
                .filter(|(name, _)| name == VERSION_HEADER)
                .for_each(|(_, value)| *value = "99.0".into()),
            _ => {}
        }
    }
}
