//! A task's path through its states, in the inspector and on the timeline.

use super::Moment;
use crate::dialect::Operation;
use crate::fold::records::{Exchange, TaskRecord, Thread};
use crate::frame::EndReason;
use crate::model::TaskState;
use crate::view::{
    Connection, Lane, LaneGap, LaneMark, LaneSpan, Millis, Page, StateStep, StateTime, TaskView, Timeline, Window,
};

/// More than a lane has room to draw.
const MAX_MARKS: usize = 500;

impl Moment<'_> {
    fn tasks(&self) -> &[TaskRecord] {
        self.existing(&self.fold.tasks, |task| task.since)
    }

    fn path(&self, task: &TaskRecord) -> Vec<StateStep> {
        let (states, gaps) = (task.states.until(self.position), self.gaps(task));
        let lasted = |from: u32, to: Option<u32>| to.map_or_else(|| self.since(from), |to| self.between(from, to)).0;
        let step = |(index, &(position, state)): (usize, &(u32, TaskState))| {
            let next = states.get(index + 1).map(|(next, _)| *next);
            // Nobody knows what state the task was in during a gap.
            let within = gaps.iter().filter(|(start, _)| *start >= position && next.is_none_or(|next| *start < next));
            let unseen: f64 = within.map(|&(start, end)| lasted(start, end)).sum();
            let duration =
                if state.is_final() && next.is_none() { 0.0 } else { (lasted(position, next) - unseen).max(0.0) };
            StateStep { state, position, duration: Millis(duration) }
        };
        states.iter().enumerate().map(step).collect()
    }

    pub fn task(&self, index: u32) -> Option<TaskView> {
        let task = self.tasks().get(index as usize)?;
        let thread = &self.fold.threads[task.thread];
        let path = self.path(task);
        let mut time_in_state: Vec<StateTime> = Vec::new();
        // A wait that is still going on has no length yet.
        let is_waiting_now = self.present.is_some() && path.last().is_some_and(|last| last.state.is_waiting());
        for step in path[..path.len() - usize::from(is_waiting_now)].iter().filter(|step| !step.state.is_final()) {
            match time_in_state.iter_mut().find(|total| total.state == step.state) {
                Some(total) => total.duration.0 += step.duration.0,
                None => time_in_state.push(StateTime { state: step.state, duration: step.duration }),
            }
        }
        let state = path.last().map(|step| step.state).unwrap_or_default();
        let (connection, connection_detail) = self.connection(thread);
        let can = self.card_of(thread.agent).map(|(.., record)| record.card.capabilities);
        let first_artifact = task.first_artifact.filter(|&position| position <= self.position);
        Some(TaskView {
            task: index,
            id: task.id.clone(),
            context_id: thread.context.at(self.position).cloned(),
            agent: self.agent_label(thread.agent),
            state,
            path,
            time_in_state,
            first_chunk_after: first_artifact.map(|position| self.between(self.began(thread), position)),
            connection,
            connection_detail,
            can_cancel: !state.is_final(),
            title: self.title_of(thread),
            can_subscribe: !state.is_final()
                && connection != Connection::Streaming
                && can.is_none_or(|can| can.streaming),
            has_push: can.is_none_or(|can| can.push_notifications),
        })
    }

    pub fn timeline(&self, window: Window) -> Timeline {
        let cursor = self.cursor();
        let tasks = self.tasks();
        let range = window.within(tasks.len() as u32);
        let lane = |index: u32| {
            let task = &tasks[index as usize];
            let path = self.path(task);
            let span = |(index, step): (usize, &StateStep)| {
                let start = self.axis(step.position);
                let open_end = if step.state.is_final() { start } else { cursor };
                let end = path.get(index + 1).map_or(open_end, |next| self.axis(next.position));
                let (start, end) = (Millis::from_micros(start), Millis::from_micros(end));
                LaneSpan { state: step.state, position: step.position, start, end, duration: step.duration }
            };
            let spans = path.iter().enumerate().map(span).collect();
            let thread = &self.fold.threads[task.thread];
            let gap = |(position, end): (u32, Option<u32>)| LaneGap {
                position,
                start: self.axis_of(position),
                end: end.map_or(Millis::from_micros(cursor), |end| self.axis_of(end)),
            };
            let (gaps, deliveries) = (self.gaps(task).into_iter().map(gap).collect(), self.deliveries(thread));
            Lane { task: index, id: task.id.clone(), title: self.title_of(thread), spans, gaps, deliveries }
        };
        Timeline {
            length: Millis::from_micros(self.axis(self.fold.position()).max(cursor)),
            cursor: Millis::from_micros(cursor),
            lanes: Page { total: tasks.len() as u32, first: range.start, items: range.map(lane).collect() },
        }
    }

    /// Each stretch in which the task was working and nobody was listening: where it began, and where it ended if it has.
    fn gaps(&self, task: &TaskRecord) -> Vec<(u32, Option<u32>)> {
        let thread = &self.fold.threads[task.thread];
        let events = thread.events.until(self.position);
        let latest_source = self.exchanges_of(thread).next_back().map(|exchange| exchange.source);
        let gap = |exchange: &Exchange| {
            let start = match exchange.ending.as_ref().filter(|(position, _)| *position <= self.position) {
                Some((position, ending)) if exchange.streamed || ending.reason == EndReason::Stopped => *position,
                // Its process was killed, so it was last known to be open at that process's last frame.
                None if !self.is_open(exchange) || latest_source != Some(exchange.source) => {
                    let source_of = |position| self.exchange_of_frame(position).map(|exchange| exchange.source);
                    events.iter().rfind(|(position, ())| source_of(*position) == Some(exchange.source))?.0
                }
                _ => return None,
            };
            let next = events.get(events.partition_point(|(heard, ())| *heard <= start)).map(|(heard, ())| *heard);
            task.states.at(start).is_some_and(|state| !state.ends_turn()).then_some((start, next))
        };
        let mut gaps: Vec<_> = self.exchanges_of(thread).filter_map(gap).collect();
        gaps.dedup_by_key(|(_, end)| *end);
        gaps
    }

    fn deliveries(&self, thread: &Thread) -> Vec<LaneMark> {
        let pushed = self.exchanges_of(thread).rev().filter(|exchange| exchange.call.operation == Operation::Webhook);
        let mark = |exchange: &Exchange| LaneMark {
            position: exchange.since,
            at: Millis::from_micros(self.axis(exchange.since)),
        };
        let mut marks: Vec<_> = pushed.take(MAX_MARKS).map(mark).collect();
        marks.reverse();
        marks
    }
}
