//! Moving through a recording: by time, by event, or by change of state.

use super::Moment;
use crate::view::{Millis, Playhead, Stride};

/// When silences are skipped, this much of each is left, so that it can still be noticed.
const KEPT_SILENCE_MICROS: i64 = 300_000;

impl Moment<'_> {
    pub(super) fn axis(&self, position: u32) -> i64 {
        self.fold.ticks.get(position.max(1) as usize - 1).map_or(0, |tick| tick.axis)
    }

    /// Where now is on the axis.
    pub(super) fn cursor(&self) -> i64 {
        self.axis(self.position).saturating_add(self.now() - self.fold.time_of(self.position))
    }

    pub fn position_at(&self, axis_millis: u32) -> u32 {
        self.fold.ticks.partition_point(|tick| tick.axis / 1000 <= i64::from(axis_millis)) as u32
    }

    pub fn axis_of(&self, position: u32) -> Millis {
        Millis::from_micros(self.axis(position))
    }

    /// Where playback is once `by` has passed since it was at `from`.
    pub fn advance(&self, from: Millis, by: Millis, skip_silences: bool) -> Playhead {
        let ticks = &self.fold.ticks;
        let mut axis = ((from.0 + by.0) * 1000.0).round() as i64;
        let position = ticks.partition_point(|tick| tick.axis <= axis);
        match ticks.get(position) {
            Some(next) if skip_silences => axis = axis.max(next.axis - KEPT_SILENCE_MICROS),
            Some(_) => {}
            None => axis = self.axis(position as u32),
        }
        Playhead { axis: Millis::from_micros(axis), position: position as u32, at_end: position == ticks.len() }
    }

    /// The nearest such position after or before this one, or else that end of the recording.
    pub fn step(&self, stride: Stride, forward: bool) -> u32 {
        let (fold, here) = (self.fold, self.position);
        let stops: Box<dyn Iterator<Item = u32>> = match stride {
            Stride::Event => Box::new(
                (1..)
                    .zip(&fold.ticks)
                    .filter(|(_, tick)| tick.size > 0 && tick.label != "heartbeat")
                    .map(|(position, _)| position),
            ),
            Stride::State => Box::new(fold.tasks.iter().flat_map(|task| &task.states.0).map(|(position, _)| *position)),
        };
        if forward {
            stops.filter(|stop| *stop > here).min().unwrap_or(fold.position())
        } else {
            stops.filter(|stop| *stop < here).max().unwrap_or(0)
        }
    }
}
