//! Lines up the clocks of recordings that were made on different machines.
//!
//! A call lies within the caller's sight of it, and within the call that it was made for. Where a recording breaks
//! that, its clock is moved until it holds; otherwise it is left alone.

use std::collections::HashMap;

use crate::query::Span;

/// Two programs on one clock stamp the same moment about this far apart.
const SLACK_MICROS: i64 = 1000;

#[derive(PartialEq, Eq, Hash, Clone, Copy)]
enum Tie<'s> {
    Message(&'s str),
    Trace(u128),
}

fn ties(span: &Span) -> impl Iterator<Item = Tie<'_>> {
    span.message_id.as_deref().map(Tie::Message).into_iter().chain(span.trace.map(|parent| Tie::Trace(parent.trace)))
}

/// For each recording, the microseconds to add to its times.
pub fn offsets(recordings: &[Vec<Span>]) -> Vec<i64> {
    let mut offsets = vec![0; recordings.len()];
    let mut order: Vec<_> = (0..recordings.len()).collect();
    // A caller's span is longer than its callee's, so the outermost recording comes first and sets the clock.
    order.sort_by_key(|&index| std::cmp::Reverse(recordings[index].iter().map(|span| span.end - span.start).max()));
    let mut placed = HashMap::<Tie<'_>, Vec<(i64, i64)>>::new();
    for (place, &index) in order.iter().enumerate() {
        let inner = order[place + 1..].iter().flat_map(|&later| &recordings[later]);
        offsets[index] = offset(&recordings[index], &placed, inner);
        for span in &recordings[index] {
            let stretch = (span.start + offsets[index], span.end + offsets[index]);
            ties(span).for_each(|tie| placed.entry(tie).or_default().push(stretch));
        }
    }
    offsets
}

/// `inner` is the spans of the recordings that are yet to be placed.
fn offset<'s>(
    spans: &[Span],
    placed: &HashMap<Tie<'_>, Vec<(i64, i64)>>,
    inner: impl Iterator<Item = &'s Span>,
) -> i64 {
    // For each span, the least and the most that it could be moved by and still lie within each span that may hold it.
    let leeways = |span: &Span| {
        let tie = ties(span)
            .find(|tie| placed.contains_key(tie) && (matches!(tie, Tie::Message(_)) || !span.is_from_client))?;
        let around = placed[&tie].iter().map(|(start, end)| (start - span.start, end - span.end));
        // Two sights of one message hold each other, whichever is the longer.
        let around = around.filter(|(least, most)| least <= most || matches!(tie, Tie::Message(_)));
        Some(around.map(|(least, most)| (least.min(most), least.max(most))).collect::<Vec<_>>())
            .filter(|all| !all.is_empty())
    };
    let leeways: Vec<_> = spans.iter().filter_map(leeways).collect();
    if leeways
        .iter()
        .all(|all| all.iter().any(|&(least, most)| (least - SLACK_MICROS..=most + SLACK_MICROS).contains(&0)))
    {
        return 0;
    }
    let tightest: Vec<_> =
        leeways.iter().filter_map(|all| all.iter().min_by_key(|(least, most)| most - least)).collect();
    let (least, most) = tightest.iter().fold((i64::MIN, i64::MAX), |all, own| (all.0.max(own.0), all.1.min(own.1)));
    if least <= most {
        // Their clocks may well be right, so where there is room, the calls that these made stay inside them.
        let by_trace: HashMap<_, _> = spans.iter().filter_map(|span| Some((span.trace?.trace, span))).collect();
        let holding = inner.filter_map(|callee| {
            by_trace.get(&callee.trace?.trace).map(|span| (callee.end - span.end, callee.start - span.start))
        });
        let narrow = |all: (i64, i64), own: (i64, i64)| {
            Some((all.0.max(own.0), all.1.min(own.1))).filter(|(least, most)| least <= most).unwrap_or(all)
        };
        let (least, most) = holding.fold((least, most), narrow);
        return least.midpoint(most);
    }
    let mut middles: Vec<_> = tightest.iter().map(|(least, most)| least.midpoint(*most)).collect();
    middles.sort_unstable();
    middles[middles.len() / 2]
}
