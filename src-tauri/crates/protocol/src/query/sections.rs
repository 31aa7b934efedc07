//! The order of the conversation. A task that was delegated stands inside its caller's, where it began, so that
//! the whole reads from the request to the final answer.

use super::Moment;
use crate::fold::records::{Entry, Thread};

/// A run of one thread's entries, under a heading.
pub(super) struct Section<'a> {
    pub thread: usize,
    /// How many of the thread's sections come before it.
    pub number: u32,
    pub entries: &'a [Entry],
}

impl<'a> Moment<'a> {
    fn caller_thread(&self, thread: &Thread) -> Option<usize> {
        let parent = self.first_link(thread)?.parent.filter(|&parent| parent < self.hop_count())?;
        let sender = self.fold.hops[parent].exchange.at(self.position)?;
        let has_joined = |&caller: &usize| {
            self.fold.threads[caller].exchanges.until(self.position).iter().rev().any(|(_, own)| own == sender)
        };
        self.fold.exchanges[*sender].thread.filter(has_joined)
    }

    pub(super) fn sections(&self) -> Vec<Section<'a>> {
        let threads = self.existing(&self.fold.threads, |thread| thread.since);
        // The last list is of the threads that have no caller.
        let mut callees = vec![Vec::new(); threads.len() + 1];
        for (index, thread) in threads.iter().enumerate().rev() {
            callees[self.caller_thread(thread).filter(|&caller| caller < index).unwrap_or(threads.len())].push(index);
        }
        let whole = |thread: usize| Section { thread, number: 0, entries: &threads[thread].entries };
        let mut stack: Vec<_> = callees[threads.len()].iter().copied().map(whole).collect();
        let mut sections = Vec::new();
        while let Some(Section { thread, number, entries }) = stack.pop() {
            let callee = callees[thread].pop();
            let cut =
                callee.and_then(|callee| entries.iter().position(|entry| entry.position >= threads[callee].since));
            let (entries, rest) = entries.split_at(cut.unwrap_or(entries.len()));
            let has_heading = number == 0 && self.task_of(&threads[thread]).is_some();
            if has_heading || entries.iter().any(|entry| entry.holds_at(self.position)) {
                sections.push(Section { thread, number, entries });
            }
            stack.extend(
                callee
                    .into_iter()
                    .flat_map(|callee| [Section { thread, number: number + 1, entries: rest }, whole(callee)]),
            );
        }
        sections
    }
}
