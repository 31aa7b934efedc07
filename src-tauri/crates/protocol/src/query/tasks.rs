//! A task's path through its states, in the inspector and on the timeline.

use super::Moment;
use crate::dialect::Operation;
use crate::fold::records::{Exchange, TaskRecord, Thread};
use crate::problem::ProblemKind;
use crate::view::{Lane, LaneGap, LaneMark, LaneSpan, Millis, Page, StateStep, StateTime, TaskView, Timeline, Window};

/// More than a lane has room to draw.
const MAX_MARKS: usize = 500;

impl Moment<'_> {
    fn tasks(&self) -> &[TaskRecord] {
        self.existing(&self.fold.tasks, |task| task.since)
    }

    fn path(&self, task: &TaskRecord) -> Vec<StateStep> {
        let states = task.states.until(self.position);
        let step = |(index, &(position, state)): (usize, &(u32, crate::model::TaskState))| {
            let duration = match states.get(index + 1) {
                Some((next, _)) => self.between(position, *next),
                None if state.is_final() => Millis(0.0),
                None => self.since(position),
            };
            StateStep { state, position, duration }
        };
        states.iter().enumerate().map(step).collect()
    }

    pub fn task(&self, index: u32) -> Option<TaskView> {
        let task = self.tasks().get(index as usize)?;
        let thread = &self.fold.threads[task.thread];
        let path = self.path(task);
        let mut time_in_state: Vec<StateTime> = Vec::new();
        for step in path.iter().filter(|step| !step.state.is_final()) {
            match time_in_state.iter_mut().find(|total| total.state == step.state) {
                Some(total) => total.duration.0 += step.duration.0,
                None => time_in_state.push(StateTime { state: step.state, duration: step.duration }),
            }
        }
        let state = path.last().map(|step| step.state).unwrap_or_default();
        let (connection, connection_detail) = self.connection(thread);
        let first_artifact = task.first_artifact.filter(|&position| position <= self.position);
        Some(TaskView {
            task: index,
            id: task.id.clone(),
            context_id: thread.context.at(self.position).cloned(),
            agent: self.agent_name(thread.agent),
            state,
            path,
            time_in_state,
            first_chunk_after: first_artifact.map(|position| self.between(self.began(thread), position)),
            connection,
            connection_detail,
            can_cancel: !state.is_final(),
        })
    }

    fn axis(&self, position: u32) -> i64 {
        self.fold.ticks.get(position.max(1) as usize - 1).map_or(0, |tick| tick.axis)
    }

    pub fn timeline(&self, window: Window) -> Timeline {
        let cursor = self.axis(self.position).saturating_add(self.now() - self.fold.time_of(self.position));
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
            let (gaps, deliveries) = (self.gaps(thread, cursor), self.deliveries(thread));
            Lane { task: index, id: task.id.clone(), title: self.title_of(thread), spans, gaps, deliveries }
        };
        Timeline {
            length: Millis::from_micros(self.axis(self.fold.position()).max(cursor)),
            cursor: Millis::from_micros(cursor),
            lanes: Page { total: tasks.len() as u32, first: range.start, items: range.map(lane).collect() },
        }
    }

    fn gaps(&self, thread: &Thread, cursor: i64) -> Vec<LaneGap> {
        let events = thread.events.until(self.position);
        let gap = |exchange: &Exchange| {
            self.problem_of(exchange).filter(|problem| problem.kind == ProblemKind::Cut)?;
            let position = exchange.ending.as_ref()?.0;
            let next = events.get(events.partition_point(|(heard, ())| *heard < position));
            let end = next.map_or(cursor, |(heard, ())| self.axis(*heard));
            Some(LaneGap { position, start: Millis::from_micros(self.axis(position)), end: Millis::from_micros(end) })
        };
        self.exchanges_of(thread).filter_map(gap).collect()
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

    pub fn position_at(&self, axis_millis: u32) -> u32 {
        self.fold.ticks.partition_point(|tick| tick.axis / 1000 <= i64::from(axis_millis)) as u32
    }
}
