//! Compares two recordings, task by task. Ids, timestamps, chunk boundaries, timing and the dialect do not count.

mod data;
mod excerpt;

use std::collections::HashMap;

pub use data::same_json;
use excerpt::excerpts;
use sha2::{Digest, Sha256};

use crate::model::{Part, PartContent, Role, TaskState};
use crate::query::Moment;
use crate::query::outline::{Outline, Said};
use crate::view::ComparedRow;

type Pair<T> = [Option<T>; 2];

/// What one recording has to be compared with another, which outlives any lock on its fold.
pub struct Comparable(pub(crate) Vec<Outline>);

impl Comparable {
    pub fn of(moment: &Moment<'_>) -> Self {
        Self(moment.outlines())
    }

    pub fn compare(&self, other: &Self) -> Vec<ComparedRow> {
        let mut rows = Vec::new();
        for (group, tasks) in (0..).zip(pair_tasks(&self.0, &other.0)) {
            Rows { group, tasks, rows: &mut rows }.task();
        }
        rows
    }
}

/// Tasks with the same title go together, in order; then the rest do.
fn pair_tasks<'o>(left: &'o [Outline], right: &'o [Outline]) -> Vec<Pair<&'o Outline>> {
    let (mut unpaired, mut by_title): (Vec<_>, HashMap<_, Vec<_>>) = (right.iter().map(Some).collect(), HashMap::new());
    right.iter().enumerate().rev().for_each(|(index, task)| by_title.entry(&task.title).or_default().push(index));
    let mut namesake = |task: &'o Outline| unpaired[by_title.get_mut(&task.title)?.pop()?].take();
    let mut pairs: Vec<_> = left.iter().map(|task| [Some(task), namesake(task)]).collect();
    let mut unpaired = unpaired.into_iter().flatten();
    pairs.iter_mut().filter(|[_, other]| other.is_none()).for_each(|[_, other]| *other = unpaired.next());
    pairs.extend(unpaired.map(|task| [None, Some(task)]));
    pairs
}

fn side_by_side<T>(lists: [&[T]; 2]) -> impl Iterator<Item = (usize, Pair<&T>)> {
    (0..lists[0].len().max(lists[1].len())).map(move |index| (index + 1, lists.map(|list| list.get(index))))
}

/// Joins a run of passing messages, which may be the tokens of one text cut at any points; or drops it.
fn settled(messages: &[Said], keeps_passing: bool) -> Vec<Said> {
    let mut kept: Vec<Said> = Vec::new();
    for message in messages.iter().filter(|message| keeps_passing || !message.in_passing) {
        let Some(run) = kept.last_mut().filter(|last| last.in_passing && message.in_passing) else {
            kept.push(message.clone());
            continue;
        };
        for part in &message.parts {
            match (run.parts.last_mut().map(|last| &mut last.content), part.as_text()) {
                (Some(PartContent::Text(text)), Some(more)) => text.push_str(more),
                _ => run.parts.push(part.clone()),
            }
        }
    }
    kept
}

struct Rows<'a> {
    group: u32,
    tasks: Pair<&'a Outline>,
    rows: &'a mut Vec<ComparedRow>,
}

impl Rows<'_> {
    /// `differs` overrides the comparison of the texts.
    fn add(&mut self, label: impl Into<String>, sides: Pair<(u32, String)>, differs: Option<bool>) {
        let differs = differs
            .unwrap_or_else(|| sides[0].as_ref().map(|(_, text)| text) != sides[1].as_ref().map(|(_, text)| text));
        let [left, right] = excerpts(sides, differs);
        self.rows.push(ComparedRow { group: self.group, label: label.into(), left, right, differs });
    }

    fn task(&mut self) {
        let tasks = self.tasks;
        let each =
            |describe: &dyn Fn(&Outline) -> String| tasks.map(|task| task.map(|task| (task.position, describe(task))));
        let [Some(left), Some(right)] = tasks else {
            return self.add("Task", each(&|task| task.title.clone()), Some(true));
        };
        self.add("Task", each(&|task| task.title.clone()), Some(false));

        // Whether submitted and working are seen at all depends on the dialect and the way of delivery.
        let stops = |task: &Outline| {
            let unfinished = task.states.last().is_some_and(|last| !last.ends_turn()).then_some(TaskState::Working);
            task.states.iter().copied().filter(|state| state.ends_turn()).chain(unfinished).collect::<Vec<_>>()
        };
        let path = |task: &Outline| match &task.states[..] {
            [] => "no task".into(),
            states => states.iter().map(|state| state.name()).collect::<Vec<_>>().join(" → "),
        };
        let [mut own, mut theirs] = [left, right].map(stops);
        // Two questions in a row are one stay in input-required to a caller that never saw it working in between.
        [&mut own, &mut theirs].into_iter().for_each(Vec::dedup);
        self.add("States", each(&path), Some(own != theirs));

        let messages = [left, right].map(|task| settled(&task.messages, left.streamed && right.streamed));
        for (number, pair) in side_by_side([&messages[0], &messages[1]]) {
            let roles = pair.map(|said| said.map(|said| said.role));
            let label = format!(
                "Message {number}, from {}",
                if roles.contains(&Some(Role::User)) {
                    if left.is_delegated { "its caller" } else { "you" }
                } else {
                    "the agent"
                }
            );
            if roles[0].zip(roles[1]).is_some_and(|(own, theirs)| own != theirs) {
                self.add(
                    format!("Message {number}, role"),
                    pair.map(|said| said.map(|said| (said.position, said.role.name().into()))),
                    None,
                );
            }
            self.parts(&label, pair.map(|said| said.map(|said| (said.position, &said.parts[..]))));
        }
        for (number, pair) in side_by_side([&left.artifacts, &right.artifacts]) {
            let names =
                pair.map(|artifact| artifact.map(|(position, name, _)| (*position, name.clone().unwrap_or_default())));
            let name = names.iter().flatten().map(|(_, name)| name.clone()).find(|name| !name.is_empty());
            let label = format!("Artifact {}", name.unwrap_or(number.to_string()));
            if matches!(&names, [Some((_, own)), Some((_, theirs))] if own != theirs) {
                self.add(format!("{label}, name"), names, None);
            }
            self.parts(&label, pair.map(|artifact| artifact.map(|(position, _, parts)| (*position, &parts[..]))));
        }
        for (_, pair) in side_by_side([&left.failures, &right.failures]) {
            self.add("Failure", pair.map(Option::<&(u32, String)>::cloned), None);
        }
        self.add("Time", each(&|task| format!("{:.2} s", task.duration.0 / 1000.0)), Some(false));
    }

    fn parts(&mut self, label: &str, sides: Pair<(u32, &[Part])>) {
        let lists = sides.map(|side| side.map_or(&[][..], |(_, parts)| parts));
        if lists.iter().all(|parts| parts.is_empty()) {
            return self.add(label, sides.map(|side| side.map(|(position, _)| (position, "no parts".into()))), None);
        }
        for (number, parts) in side_by_side(lists) {
            let label = if lists.iter().any(|parts| parts.len() > 1) {
                format!("{label}, part {number}")
            } else {
                label.into()
            };
            // The released 0.3 protobuf messages have nowhere to put a file's name.
            let named = parts.iter().flatten().all(|part| part.filename.is_some());
            let at = |side: usize, text: Option<String>| sides[side].map(|(position, _)| position).zip(text);
            let texts = [0, 1].map(|side| parts[side].map(|part| self.describe(side, part, named)));
            let are_data =
                parts.iter().all(|part| part.is_some_and(|part| matches!(part.content, PartContent::Data(_))));
            let changes = texts[0]
                .as_deref()
                .zip(texts[1].as_deref())
                .filter(|_| are_data)
                .and_then(|(own, theirs)| data::changes(own, theirs));
            let [own, theirs] = texts;
            match changes {
                Some(changes) if !changes.is_empty() => {
                    for (path, [own, theirs]) in changes {
                        self.add(format!("{label}, at {path}"), [at(0, own), at(1, theirs)], Some(true));
                    }
                }
                Some(_) => self.add(label, [at(0, own), at(1, theirs)], Some(false)),
                None => {
                    let kinds = parts.map(|part| part.map(|part| std::mem::discriminant(&part.content)));
                    self.add(label, [at(0, own), at(1, theirs)], (kinds[0] != kinds[1]).then_some(true));
                }
            }
        }
    }

    fn describe(&self, side: usize, part: &Part, named: bool) -> String {
        let about = [part.filename.clone().filter(|_| named), crate::media::media_type(part)]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" · ");
        let text = match &part.content {
            PartContent::File(bytes) => {
                let digest = hex::encode(&Sha256::digest(bytes)[..8]);
                format!("{about} · {} bytes · SHA-256 {digest}", bytes.len())
            }
            PartContent::Url(url) => format!("{url} · {about}").trim_end_matches([' ', '·']).into(),
            _ => String::from_utf8_lossy(part.bytes()).into_owned(),
        };
        let particulars = self.tasks[side].iter().flat_map(|task| &task.particulars);
        particulars.fold(text, |text, (particular, placeholder)| text.replace(particular, placeholder))
    }
}
