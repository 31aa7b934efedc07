//! What can be wrong with what an agent or its caller says.

mod table;

use serde::Serialize;
use specta::Type;
pub use table::*;

use crate::dialect::Version;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum Severity {
    /// Breaks a MUST of the specification.
    Error,
    /// Will trip other clients.
    Warning,
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

#[derive(Debug)]
pub struct Rule {
    pub id: &'static str,
    pub severity: Severity,
    /// The first and the last version that have it.
    pub versions: (Version, Version),
    /// Of specification 1.0.1, and in brackets of 0.3.0. Empty for what is known only from practice.
    pub section: &'static str,
    pub title: &'static str,
    pub remedy: &'static str,
}

/// Where in its frame a fault is.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Spot {
    #[default]
    Frame,
    /// The member whose name starts at this offset in the payload.
    Member(u32),
    /// The object that holds that member.
    Owner(u32),
    /// The first member of this name.
    Named(&'static str),
    Header(&'static str),
}

/// A rule that was broken, before the fold gives it a position.
#[derive(Debug, Clone)]
pub struct Note {
    pub rule: &'static Rule,
    pub message: String,
    pub spot: Spot,
}

impl Note {
    pub fn on(self, member: &'static str) -> Self {
        Self { spot: Spot::Named(member), ..self }
    }

    pub fn on_header(self, name: &'static str) -> Self {
        Self { spot: Spot::Header(name), ..self }
    }
}

impl Rule {
    pub fn broken(&'static self, message: impl Into<String>) -> Note {
        Note { rule: self, message: message.into(), spot: Spot::Frame }
    }

    /// Where the version is not known, only a rule that every version has applies.
    pub fn applies_to(&self, version: Option<Version>) -> bool {
        let (first, last) = self.versions;
        version.map_or(self.versions == (Version::V0_1, Version::V1_0), |version| (first..=last).contains(&version))
    }

    pub fn versions_label(&self) -> String {
        match self.versions {
            (Version::V0_1, Version::V1_0) => "all".into(),
            (first, last) if first == last => first.name().into(),
            (first, last) => format!("{} to {}", first.name(), last.name()),
        }
    }
}
