//! The agent graph, laid out as a tree from left to right: each agent stands after its first caller.

use std::collections::{BTreeMap, HashMap};

use super::Moment;

use crate::fold::records::Party;
use crate::view::{CallStatus, FlowEdge, FlowGraph, FlowNode, NodeKind};

/// The parties of the whole recording, in the order of a walk down that tree.
pub(super) struct Layout {
    /// Each with its column and row.
    places: Vec<(Party, u32, u32)>,
    index: HashMap<Party, u32>,
}

impl Layout {
    pub fn node(&self, party: &Party) -> u32 {
        self.index[party]
    }

    /// Places the party and all below it, each leaf on a row of its own.
    fn place(&mut self, party: &Party, column: u32, callees: &HashMap<&Party, Vec<Party>>, next_row: &mut u32) {
        // Iterative, since a chain is as deep as the recording makes it.
        let mut stack = vec![(party, column, None)];
        while let Some((party, column, opened)) = stack.pop() {
            let Some((node, first_row)) = opened else {
                self.index.insert(party.clone(), self.places.len() as u32);
                stack.push((party, column, Some((self.places.len(), *next_row))));
                self.places.push((party.clone(), column, 0));
                stack.extend(callees.get(party).into_iter().flatten().rev().map(|callee| (callee, column + 1, None)));
                continue;
            };
            *next_row = (*next_row).max(first_row + 2);
            self.places[node].2 = (first_row + *next_row - 2) / 2;
        }
    }
}

/// A call that is going on says more about now than a later one that is over.
fn keep_latest(kept: &mut CallStatus, status: &CallStatus) {
    if status.is_active || !kept.is_active {
        *kept = status.clone();
    }
}

impl Moment<'_> {
    pub(super) fn layout(&self) -> Layout {
        let hops = &self.fold.hops;
        let (mut roots, mut callees, mut seen) =
            (Vec::new(), HashMap::<_, Vec<_>>::new(), std::collections::HashSet::new());
        let mut by_start: Vec<_> = hops.iter().collect();
        by_start.sort_by_key(|hop| hop.start);
        for hop in by_start {
            let Some(link) = hop.link.latest() else { continue };
            if seen.insert(link.from.clone()) {
                roots.push(&link.from);
            }
            if seen.insert(Party::Agent(hop.agent)) {
                callees.entry(&link.from).or_default().push(Party::Agent(hop.agent));
            }
        }
        // A link that was revised later still needs its caller at this position.
        let callers_now = (0..self.hop_count()).map(|hop| &self.link(hop).from);
        roots.extend(callers_now.filter(|party| seen.insert((*party).clone())));

        let (mut layout, mut next_row) = (Layout { places: Vec::new(), index: HashMap::new() }, 0);
        roots.into_iter().for_each(|root| layout.place(root, 0, &callees, &mut next_row));
        layout
    }

    fn node(&self, (party, column, row): &(Party, u32, u32)) -> FlowNode {
        let (kind, agent) = match *party {
            Party::You => (NodeKind::You, None),
            Party::Program(_) => (NodeKind::Program, None),
            Party::Agent(agent) => (NodeKind::Agent, Some(agent)),
        };
        let at_end = self.fold.at(u32::MAX);
        FlowNode {
            kind,
            name: at_end.party_label(party),
            description: agent.and_then(|agent| at_end.card_of(agent)?.2.card.description.clone()),
            address: agent.map(|agent| self.fold.agents[agent].address.clone()),
            interface: None,
            column: *column,
            row: *row,
            reached: false,
            call_count: 0,
            active_count: 0,
            latest: None,
        }
    }

    pub fn flow_graph(&self) -> FlowGraph {
        let layout = self.layout();
        let mut nodes: Vec<_> = layout.places.iter().map(|place| self.node(place)).collect();
        let ends =
            |hop: usize| (layout.node(&self.link(hop).from), layout.node(&Party::Agent(self.fold.hops[hop].agent)));
        let last_beats: HashMap<_, _> = self.beats().into_iter().map(|beat| (ends(beat.hop), beat)).collect();
        let mut edges = BTreeMap::new();
        for hop in 0..self.hop_count() {
            let ((from, to), status, link) = (ends(hop), self.call_status(hop), self.link(hop));
            nodes[from as usize].reached = true;
            let node = &mut nodes[to as usize];
            (node.reached, node.call_count) = (true, node.call_count + 1);
            node.active_count += u32::from(status.is_active);
            keep_latest(node.latest.get_or_insert_with(|| status.clone()), &status);

            let edge = edges.entry((from, to)).or_insert_with(|| FlowEdge {
                from,
                to,
                link: None,
                call_count: 0,
                guess_count: 0,
                latest: status.clone(),
                last_message: self.flow_message(&last_beats[&(from, to)], &layout),
            });
            edge.call_count += 1;
            edge.guess_count += u32::from(link.is_guess);
            keep_latest(&mut edge.latest, &status);
            if edge.link.as_ref().is_none_or(|best| {
                link.evidence.is_some_and(|own| (link.is_guess, own) < (best.is_guess, best.evidence))
            }) {
                edge.link = link.view();
            }
        }
        for node in &mut nodes {
            node.interface = node.latest.as_ref().and_then(|latest| self.sender(latest.call as usize).dialect());
        }
        FlowGraph { nodes, edges: edges.into_values().collect() }
    }
}
