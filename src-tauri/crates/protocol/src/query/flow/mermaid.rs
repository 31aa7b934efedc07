//! The flow as Mermaid text.

use super::Moment;
use crate::model::TaskState;
use crate::view::{Diagram, FlowMessageKind, NodeKind, Window};

const LABEL_CHARS: usize = 60;

/// Mermaid gives nearly every sign a meaning somewhere, so all but a few are written as its entity codes.
fn escaped(text: &str) -> String {
    let mut line = String::new();
    for (index, mark) in text.trim().chars().enumerate() {
        match mark {
            _ if index == LABEL_CHARS => return line + "…",
            // Even within quotes, "direction TB" makes a line a statement of its own.
            _ if mark.is_whitespace() || mark.is_control() => {
                line += if line.ends_with("direction") { "#32;" } else { " " }
            }
            _ if mark.is_alphanumeric() || ".,?!'-/".contains(mark) => line.push(mark),
            _ => line += &format!("#{};", u32::from(mark)),
        }
    }
    if line.is_empty() { "…".into() } else { line }
}

impl Moment<'_> {
    pub fn mermaid(&self, diagram: Diagram) -> String {
        let graph = self.flow_graph();
        let nodes = graph.nodes.iter().enumerate().filter(|(_, node)| node.reached);
        let mut lines = Vec::new();
        match diagram {
            Diagram::Graph => {
                lines.push("flowchart LR".into());
                lines.extend(nodes.map(|(index, node)| format!("    n{index}(\"{}\")", escaped(&node.name))));
                lines.extend(graph.edges.iter().map(|edge| {
                    let arrow =
                        if edge.link.as_ref().is_some_and(|link| link.is_guess) { "-.->|inferred|" } else { "-->" };
                    format!("    n{} {arrow} n{}", edge.from, edge.to)
                }));
            }
            Diagram::Sequence => {
                lines.push("sequenceDiagram".into());
                lines.extend(nodes.map(|(index, node)| {
                    let kind = if node.kind == NodeKind::You { "actor" } else { "participant" };
                    format!("    {kind} n{index} as {}", escaped(&node.name))
                }));
                lines.extend(self.flow_sequence(Window::ALL).items.iter().map(|message| {
                    let (arrow, doubt) = match (message.kind, message.state) {
                        (FlowMessageKind::Request, _) => ("->>", if message.is_guess { " (inferred)" } else { "" }),
                        (_, Some(TaskState::Failed | TaskState::Rejected | TaskState::Canceled)) => ("--x", ""),
                        _ => ("-->>", ""),
                    };
                    format!("    n{}{arrow}n{}: {}{doubt}", message.from, message.to, escaped(&message.label))
                }));
            }
        }
        lines.join("\n") + "\n"
    }
}

#[test]
fn a_name_cannot_set_the_direction_of_the_graph() {
    assert_eq!(escaped("direction TB; go on"), "direction#32;TB#59; go on");
}
