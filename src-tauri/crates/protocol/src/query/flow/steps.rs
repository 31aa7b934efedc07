//! The flow as a story for people who do not know the protocol.

use std::collections::{BTreeMap, HashMap};

use super::Moment;
use super::graph::Layout;
use super::sequence::{Beat, BeatKind};
use crate::fold::body::Segment;
use crate::fold::records::Party;
use crate::json::{Json, lossy_string};
use crate::media;
use crate::model::{PartContent, TaskState};
use crate::shorten::clip;
use crate::view::{Block, Exhibit, Page, PartKind, Step, StepEdit, Window, Words};

/// By the step's key.
pub type StepEdits = BTreeMap<String, StepEdit>;

const EXHIBITED_BLOCKS: usize = 4;
const EXHIBITED_FACTS: usize = 8;
/// A larger data part is not parsed for the sake of a few lines.
const MAX_FACT_BYTES: usize = 256 << 10;

/// Adds the values in order, each under the name of the member that holds it. Returns whether they all fitted.
fn add_facts(name: &str, json: &Json<'_>, facts: &mut Vec<(String, String)>) -> bool {
    let plain = |json: &Json<'_>| lossy_string(&json.to_raw()).unwrap_or_else(|| json.to_raw().get().into());
    let is_scalar = |json: &Json<'_>| !matches!(json, Json::Array(_) | Json::Object(_));
    let value = match json {
        Json::Object(members) => return members.iter().all(|(name, value)| add_facts(name, value, facts)),
        Json::Array(items) if !items.iter().all(is_scalar) => {
            return items.iter().all(|item| add_facts(name, item, facts));
        }
        Json::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        Json::Null => return true,
        scalar => plain(scalar),
    };
    let fits = facts.len() < EXHIBITED_FACTS;
    facts.extend(fits.then(|| (name.replace('_', " "), clip(&value))));
    fits
}

impl Moment<'_> {
    /// A turn that simply completes is told by its last delivery, which then stands where the turn ended.
    fn story(&self) -> Vec<Beat> {
        let mut story: Vec<Beat> = Vec::new();
        let mut last_delivery = HashMap::new();
        for beat in self.beats() {
            let completes_silently =
                || self.call_status(beat.hop).state == TaskState::Completed && self.last_words(beat.hop).is_none();
            match (beat.kind, last_delivery.get(&beat.hop)) {
                (BeatKind::Outcome, Some(&delivery)) if completes_silently() => {
                    story[delivery] = Beat { position: beat.position, ..story[delivery] };
                    continue;
                }
                (BeatKind::Artifact(_), _) => drop(last_delivery.insert(beat.hop, story.len())),
                _ => {}
            }
            story.push(beat);
        }
        story.sort_unstable();
        story
    }

    pub fn presentation(&self, edits: &StepEdits, with_hidden: bool, window: Window) -> Page<Step> {
        let (layout, mut story) = (self.layout(), self.story());
        if !with_hidden && edits.values().any(|edit| edit.hidden) {
            story.retain(|beat| !edits.get(&self.flow_message(beat, &layout).key).is_some_and(|edit| edit.hidden));
        }
        Page::of(&story, window, |beat| self.tell(beat, edits, &layout))
    }

    fn tell(&self, beat: &Beat, edits: &StepEdits, layout: &Layout) -> Step {
        let message = self.flow_message(beat, layout);
        let edit = edits.get(&message.key).cloned().unwrap_or_default();
        let (caller, agent) = (&self.link(beat.hop).from, self.agent_label(self.fold.hops[beat.hop].agent));
        let then = self.fold.at(beat.position);
        let (sentence, heading, body) = match beat.kind {
            BeatKind::Request => (
                self.request_sentence(beat.hop),
                format!("From {}", self.party_label(caller)),
                self.request_body(beat.hop),
            ),
            BeatKind::Artifact(artifact) => {
                let body = then.shown_body(&self.fold.artifacts[artifact]);
                (
                    format!("{{agent}} returns {} to {{caller}}", then.in_a_word(body)),
                    format!("Delivered by {agent}"),
                    Some(body),
                )
            }
            BeatKind::Outcome => {
                (self.outcome_sentence(beat.hop).into(), format!("From {agent}"), self.last_words(beat.hop))
            }
        };
        let words = |(index, text): (usize, &str)| {
            let (text, is_name) = match text {
                "caller" if index > 1 && *caller == Party::You => ("you".into(), true),
                "caller" => (self.party_label(caller), true),
                "agent" => (agent.clone(), true),
                other => (other.into(), false),
            };
            Words { text, is_name }
        };
        let caption = match &edit.caption {
            Some(own) => vec![Words { text: own.clone(), is_name: false }],
            None => sentence.split(['{', '}']).enumerate().map(words).filter(|words| !words.text.is_empty()).collect(),
        };
        let exhibit = body.map(|body| then.exhibit(heading, body, beat.kind == BeatKind::Request));
        Step { message, caption, edit, exhibit }
    }

    fn request_sentence(&self, hop: usize) -> String {
        let (link, agent) = (self.link(hop), self.fold.hops[hop].agent);
        let is_same_errand = |&other: &usize| {
            let theirs = self.link(other);
            self.fold.hops[other].agent == agent && (&theirs.from, theirs.parent) == (&link.from, link.parent)
        };
        let then = self.fold.at(self.fold.hops[hop].since);
        let before = (0..hop).rev().take(64).find(is_same_errand).filter(|&before| then.hop_end(before).is_some());
        let named_task = self.sender(hop).call.task_id.as_ref();
        let s = if link.from == Party::You { "" } else { "s" };
        match before.map(|before| then.call_status(before)) {
            Some(before)
                if before.state.is_waiting()
                    && before.task.map(|task| &self.fold.tasks[task as usize].id) == named_task =>
            {
                format!("{{caller}} answer{s} {{agent}}")
            }
            Some(before)
                if before.state == TaskState::Failed && self.hop_title(before.call as usize) == self.hop_title(hop) =>
            {
                format!("{{caller}} ask{s} {{agent}} to try again")
            }
            _ if link.parent.is_some() => "{caller} asks {agent} for help".into(),
            _ => format!("{{caller}} ask{s} {{agent}}"),
        }
    }

    fn outcome_sentence(&self, hop: usize) -> &'static str {
        match self.call_status(hop).state {
            TaskState::InputRequired => "{agent} has a question for {caller}",
            TaskState::AuthRequired => "{agent} needs {caller} to sign in",
            TaskState::Failed if self.task_of_hop(hop).is_none() => "The request to {agent} fails",
            TaskState::Failed => "{agent} could not finish the work",
            TaskState::Rejected => "{agent} declines the work",
            TaskState::Canceled => "The work of {agent} is called off",
            TaskState::Completed if self.last_words(hop).is_some() => "{agent} replies to {caller}",
            TaskState::Completed => "{agent} finishes the work",
            _ => "The request to {agent} is given up",
        }
    }

    fn in_a_word(&self, body: usize) -> &'static str {
        let [only] = self.fold.bodies[body].pieces_at(self.position) else { return "the results" };
        match (&only.part.content, media::media_type(&only.part).unwrap_or_default()) {
            (PartContent::Text(_), _) => "an answer",
            (PartContent::Data(_) | PartContent::Unknown(_), _) => "data",
            (PartContent::Url(_), _) => "a link",
            (_, found) if found.starts_with("image/") => "an image",
            (_, found) if found == "application/pdf" => "a document",
            _ => "a file",
        }
    }

    fn exhibit(&self, heading: String, body: usize, is_typed: bool) -> Exhibit {
        let record = &self.fold.bodies[body];
        let (mut facts, mut is_whole) = (Vec::new(), true);
        for piece in record.pieces_at(self.position) {
            if let PartContent::Data(json) = &piece.part.content {
                let parsed = Some(json.get())
                    .filter(|json| json.len() <= MAX_FACT_BYTES)
                    .and_then(|json| Json::parse_all(json.as_bytes()).ok());
                is_whole &= parsed.is_some_and(|json| add_facts("Value", &json, &mut facts));
            }
        }
        let without_json = |segment: &Segment| match self.block(body, segment, "part", is_typed).1 {
            Block::Tiles { mut parts } => {
                parts.retain(|part| !matches!(part.kind, PartKind::Data | PartKind::Unknown));
                (!parts.is_empty()).then_some(Block::Tiles { parts })
            }
            Block::Thought { .. } | Block::Tool(_) => None,
            block => Some(block),
        };
        let segments = record.segments_at(self.position);
        let blocks = segments.iter().take(EXHIBITED_BLOCKS).filter_map(without_json).collect();
        Exhibit { heading, blocks, facts, is_partial: !is_whole || segments.len() > EXHIBITED_BLOCKS }
    }
}
