//! All that a recording holds at a position, the same for every dialect: what `a2a-lens show` prints.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use super::Moment;
use crate::dialect::{Binding, Operation, Version};
use crate::fold::records::{EntryKind, Thread, by};
use crate::model::{Part, PartContent, Role, TaskState};
use crate::problem::Problem;
use crate::view::{CredentialUse, Finding, LinkEvidence, MessageSource, Verdict};

#[derive(Debug, Serialize)]
pub struct Summary<'a> {
    pub position: u32,
    pub agents: Vec<AgentLine<'a>>,
    pub exchanges: Vec<ExchangeLine<'a>>,
    pub messages: Vec<MessageLine<'a>>,
    pub tasks: Vec<TaskLine<'a>>,
    /// The calls that agents, and programs that were run, made to agents.
    pub hops: Vec<HopLine<'a>>,
    pub problems: Vec<&'a Problem>,
    pub findings: Vec<FindingLine>,
    /// Those of a check, if the recording holds one.
    pub verdicts: Vec<Verdict>,
}

#[derive(Debug, Serialize)]
pub struct AgentLine<'a> {
    pub name: String,
    pub url: &'a str,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct HopLine<'a> {
    pub position: u32,
    pub from: String,
    pub to: String,
    pub evidence: LinkEvidence,
    pub guess: bool,
    /// The task that the caller was working on.
    pub from_task_id: Option<&'a str>,
    pub task_id: Option<&'a str>,
}

#[derive(Debug, Serialize)]
pub struct ExchangeLine<'a> {
    pub position: u32,
    pub operation: Operation,
    pub binding: Option<Binding>,
    pub version: Option<Version>,
    pub url: &'a str,
    pub status: Option<u16>,
    pub time: String,
    pub credentials: &'a [CredentialUse],
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MessageLine<'a> {
    pub position: u32,
    pub role: Role,
    pub task_id: Option<&'a str>,
    pub source: MessageSource,
    pub parts: Vec<PartLine<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metadata: Option<&'a RawValue>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TaskLine<'a> {
    pub agent: String,
    pub id: &'a str,
    pub context_id: Option<&'a String>,
    pub state: TaskState,
    pub states: Vec<TaskState>,
    pub artifacts: Vec<ArtifactLine<'a>>,
}

#[derive(Debug, Serialize)]
pub struct ArtifactLine<'a> {
    pub id: &'a str,
    pub name: Option<&'a String>,
    pub parts: Vec<PartLine<'a>>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PartLine<'a> {
    #[serde(flatten)]
    pub content: ContentLine<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filename: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub media_type: Option<&'a str>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum ContentLine<'a> {
    Text {
        text: &'a str,
    },
    Data {
        data: &'a RawValue,
    },
    Url {
        url: &'a str,
    },
    File {
        size: usize,
        #[serde(serialize_with = "sha256", rename = "sha256")]
        bytes: &'a [u8],
    },
    Unknown {
        unknown: &'a RawValue,
    },
}

fn sha256<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&hex::encode(Sha256::digest(bytes)))
}

/// A finding, at the first of the frames that have it.
#[derive(Debug, Serialize)]
pub struct FindingLine {
    #[serde(flatten)]
    pub finding: Finding,
    pub count: u32,
}

impl<'a> PartLine<'a> {
    pub fn of(part: &'a Part) -> Self {
        Self::until(part, part.bytes().len())
    }

    fn until(part: &'a Part, length: usize) -> Self {
        let content = match &part.content {
            PartContent::Text(text) => ContentLine::Text { text: &text[..length] },
            PartContent::Data(data) => ContentLine::Data { data },
            PartContent::Url(url) => ContentLine::Url { url },
            PartContent::Unknown(unknown) => ContentLine::Unknown { unknown },
            PartContent::File(bytes) => ContentLine::File { size: bytes.len(), bytes },
        };
        // Only 1.0 can give text and data a type, so leaving it out keeps the dialects alike.
        let is_file = matches!(part.content, PartContent::File(_) | PartContent::Url(_));
        let (filename, media_type) = (part.filename.as_deref(), part.media_type.as_deref());
        Self { content, filename: filename.filter(|_| is_file), media_type: media_type.filter(|_| is_file) }
    }
}

impl<'a> Moment<'a> {
    pub fn summary(&self) -> Summary<'a> {
        let fold = self.fold;
        let exchanges = self.existing(&fold.exchanges, |exchange| exchange.since);
        let agents = 0..self.existing(&fold.agents, |agent| agent.since).len();
        let threads = self.existing(&fold.threads, |thread| thread.since);
        let mut messages: Vec<_> = threads.iter().flat_map(|thread| self.message_lines(thread)).collect();
        messages.sort_by_key(|message| message.position);
        Summary {
            position: self.position,
            agents: agents
                .map(|agent| AgentLine { name: self.agent_name(agent), url: self.agent_url(agent) })
                .collect(),
            exchanges: exchanges
                .iter()
                .filter(|exchange| by(&exchange.echoes, self.position).is_none())
                .map(|exchange| ExchangeLine {
                    position: exchange.since,
                    operation: exchange.call.operation,
                    binding: exchange.call.binding,
                    version: exchange.call.version,
                    url: &exchange.request.url,
                    time: jiff::Timestamp::from_microsecond(fold.time_of(exchange.since))
                        .unwrap_or_default()
                        .to_string(),
                    credentials: &exchange.credentials,
                    status: by(&exchange.response, self.position).map(|head| head.status),
                })
                .collect(),
            messages,
            tasks: threads.iter().filter_map(|thread| self.task_line(thread)).collect(),
            hops: self.hop_lines(),
            problems: self.problems(threads),
            findings: self.finding_lines(1),
            verdicts: self.verdicts(),
        }
    }

    fn hop_lines(&self) -> Vec<HopLine<'a>> {
        let task_id = |hop: usize| self.task_of_hop(hop).map(|task| self.fold.tasks[task].id.as_str());
        let line = |hop: usize| {
            let link = self.link(hop);
            Some(HopLine {
                position: self.fold.hops[hop].since,
                evidence: link.evidence?,
                from: self.party_name(&link.from),
                to: self.agent_name(self.fold.hops[hop].agent),
                guess: link.is_guess,
                from_task_id: link.parent.and_then(task_id),
                task_id: task_id(hop),
            })
        };
        (0..self.hop_count()).filter_map(line).collect()
    }

    fn part_lines(&self, body: usize) -> Vec<PartLine<'a>> {
        let pieces = self.fold.bodies[body].pieces_at(self.position);
        pieces.iter().map(|piece| PartLine::until(&piece.part, piece.length_at(self.position))).collect()
    }

    fn message_lines(&self, thread: &'a Thread) -> Vec<MessageLine<'a>> {
        let fold = self.fold;
        let task_id = self.task_of(thread).map(|task| fold.tasks[task].id.as_str());
        let line = |entry: &crate::fold::records::Entry| {
            let EntryKind::Message { message, .. } = entry.kind else { return None };
            let message = &fold.messages[message];
            let (parts, metadata) = (self.part_lines(message.body), message.metadata.as_deref());
            Some(MessageLine {
                position: entry.position,
                role: message.role,
                task_id,
                source: message.source,
                parts,
                metadata,
            })
        };
        self.entries(thread).filter_map(line).collect()
    }

    fn task_line(&self, thread: &'a Thread) -> Option<TaskLine<'a>> {
        let fold = self.fold;
        let task = &fold.tasks[self.task_of(thread)?];
        let states: Vec<_> = task.states.until(self.position).iter().map(|(_, state)| *state).collect();
        let artifacts = self.entries(thread).filter_map(|entry| {
            let EntryKind::Artifact(artifact) = entry.kind else { return None };
            let artifact = &fold.artifacts[artifact];
            let parts = self.part_lines(self.shown_body(artifact));
            Some(ArtifactLine { id: &artifact.id, name: artifact.name.at(self.position), parts })
        });
        Some(TaskLine {
            agent: self.agent_name(thread.agent),
            id: &task.id,
            context_id: thread.context.at(self.position),
            state: states.last().copied().unwrap_or_default(),
            states,
            artifacts: artifacts.collect(),
        })
    }

    /// Those in the conversation, and the failure of each latest search for a card.
    fn problems(&self, threads: &'a [Thread]) -> Vec<&'a Problem> {
        let fold = self.fold;
        let in_threads = threads.iter().flat_map(|thread| self.entries(thread)).filter_map(|entry| match entry.kind {
            EntryKind::Problem(problem) => Some(problem),
            _ => None,
        });
        let searches = fold.places.values().filter_map(|place| place.attempts.at(self.position));
        let failed = searches
            .filter_map(|&last| by(&fold.exchanges[last].ending, self.position).and(fold.exchanges[last].problem));
        let mut indexes: Vec<usize> = in_threads.chain(failed).collect();
        indexes.sort_unstable();
        indexes.into_iter().map(|problem| &fold.problems[problem]).collect()
    }
}
