//! Where the time went: each call under the one that it was made for.

use super::Moment;
use crate::fold::records::Party;
use crate::view::{FlowCall, Millis, Page, Waterfall, Window};

impl Moment<'_> {
    /// On the axis, in microseconds.
    fn stretch(&self, hop: usize) -> (i64, i64) {
        (
            self.axis(self.fold.hops[hop].since),
            self.last_of_hop(hop).map_or_else(|| self.cursor(), |last| self.axis(last)),
        )
    }

    /// The stretches of the hop in which at least one of these was going on.
    fn waits(&self, (start, end): (i64, i64), children: &[usize]) -> Vec<(i64, i64)> {
        let mut waits: Vec<(i64, i64)> = Vec::new();
        for (from, to) in children.iter().map(|&child| self.stretch(child)) {
            let (from, to) = (from.max(start), to.min(end));
            match waits.last_mut() {
                Some((_, last)) if from <= *last => *last = to.max(*last),
                _ if from < to => waits.push((from, to)),
                _ => {}
            }
        }
        waits
    }

    pub fn flow_waterfall(&self, window: Window) -> Waterfall {
        let (count, layout) = (self.hop_count(), self.layout());
        // The last list is of the hops that have no parent.
        let mut children = vec![Vec::new(); count + 1];
        (0..count).for_each(|hop| children[self.link(hop).parent.unwrap_or(count)].push(hop));
        let (mut order, mut stack) = (Vec::with_capacity(count), vec![(count, 0)]);
        while let Some((hop, depth)) = stack.pop() {
            order.extend((hop < count).then(|| (hop, depth - 1)));
            stack.extend(children[hop].iter().rev().map(|&child| (child, depth + 1)));
        }

        let row = |&(hop, depth): &(usize, u32)| {
            let (stretch, link, status) = (self.stretch(hop), self.link(hop), self.call_status(hop));
            let waits = self.waits(stretch, &children[hop]);
            let waited = Millis::from_micros(waits.iter().map(|(from, to)| to - from).sum());
            FlowCall {
                own_time: Millis((status.duration.0 - waited.0).max(0.0)),
                status,
                depth,
                from: layout.node(&link.from),
                to: layout.node(&Party::Agent(self.fold.hops[hop].agent)),
                title: self.hop_title(hop),
                link: link.view(),
                start: Millis::from_micros(stretch.0),
                end: Millis::from_micros(stretch.1),
                waits: waits
                    .into_iter()
                    .map(|(from, to)| (Millis::from_micros(from), Millis::from_micros(to)))
                    .collect(),
            }
        };
        Waterfall {
            start: self.axis_of(self.fold.hops.first().map_or(0, |hop| hop.since)),
            end: Millis::from_micros(self.axis(self.fold.position()).max(self.cursor())),
            rows: Page::of(&order, window, row),
        }
    }
}
