//! `registry`: the agents that a URL, a file or a folder lists.

use lens_app::Registry;
use lens_protocol::problem::Problem;
use lens_protocol::view::Window;
use serde_json::json;

use crate::args::Format;
use crate::text::{Page, print_json};

pub async fn list(location: &str, query: &str, format: Format) -> Result<(), Problem> {
    let registry = Registry::open(location).await?;
    let (agents, skipped) = (registry.search(query, Window::ALL).items, registry.summary().skipped);
    let mut page = Page::default();
    if format == Format::Json {
        print_json(&json!({ "agents": agents, "skipped": skipped }));
        return Ok(());
    }
    page.field("Agents", agents.len());
    for agent in agents {
        page.gap();
        page.field("Name", agent.name);
        page.optional("Description", agent.description);
        page.optional("Card", agent.card);
        page.optional("Endpoint", agent.endpoint);
        page.optional("Interface", agent.interface);
        page.list("Skills", &agent.skills);
        page.list("Tags", &agent.tags);
        page.optional("Warning", agent.warning);
    }
    page.print();
    skipped.iter().for_each(|why| page.field("Skipped", why));
    page.eprint();
    Ok(())
}
