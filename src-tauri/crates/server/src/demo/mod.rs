//! The demo: four real A2A servers that follow a script. The lead calls its colleagues through taps.

mod calling;
mod colleagues;
mod lead;
mod pdf;
mod sales;

use std::io;
use std::net::{Ipv4Addr, SocketAddr};

use axum::Router;
use axum::http::header;
use axum::routing::get;
use colleagues::Colleague;
use lead::Lead;
use lens_protocol::model::{Artifact, ArtifactUpdate, Message, Part, PartContent};
use serde_json::{Value, json};
use url::Url;

use crate::capture::{TapSettings, Witness, serve_tap};
use crate::host;
use crate::listen::Server;

/// What starts the demo's story, and the answer to the question that it leads to.
pub const DEMO_REQUEST: &str = "Write the Q3 market report";
pub const DEMO_ANSWER: &str = "Asia-Pacific";

const ANY_PORT: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 0);

fn url_of(server: &Server) -> Url {
    server.address().parse().expect("a socket makes a URL")
}

async fn behind_tap(agent: Server, address: SocketAddr, witness: &Witness) -> io::Result<Server> {
    let settings = TapSettings { upstream: url_of(&agent), address, public_url: None, origins: Vec::new() };
    let mut tap = serve_tap(settings, witness.clone()).await?;
    tap.helpers.push(agent);
    Ok(tap)
}

/// The witness sees the lead's calls to its colleagues, and with `taps_lead` also the calls to the lead.
pub async fn serve_demo(address: SocketAddr, witness: Witness, taps_lead: bool) -> io::Result<Server> {
    let mut taps = Vec::new();
    for colleague in Colleague::ALL {
        taps.push(behind_tap(host::serve(ANY_PORT, colleague, Router::new()).await?, ANY_PORT, &witness).await?);
    }
    let files =
        Router::new().route("/files/sales.csv", get(async || ([(header::CONTENT_TYPE, "text/csv")], sales::csv())));
    let lead = Lead { taps: taps.iter().map(url_of).collect() };
    let mut lead = host::serve(if taps_lead { ANY_PORT } else { address }, lead, files).await?;
    lead.helpers = taps;
    if taps_lead { behind_tap(lead, address, &witness).await } else { Ok(lead) }
}

fn card(name: &str, description: &str, output_modes: &[&str], skill: Value) -> Value {
    json!({
        "name": name,
        "description": description,
        "version": env!("CARGO_PKG_VERSION"),
        "defaultInputModes": ["text/plain"],
        "defaultOutputModes": output_modes,
        "skills": [skill],
    })
}

fn text_of(message: &Message) -> String {
    message.parts.iter().filter_map(Part::as_text).collect()
}

fn data_part(data: &Value) -> Part {
    let data = serde_json::value::to_raw_value(data).expect("JSON has only string keys");
    Part { media_type: Some("application/json".into()), ..Part::new(PartContent::Data(data)) }
}

fn chunk(name: &str, part: Part, last_chunk: bool) -> ArtifactUpdate {
    let artifact = Artifact { id: name.into(), name: Some(name.into()), parts: vec![part], ..Artifact::default() };
    ArtifactUpdate { artifact, append: true, last_chunk, ..ArtifactUpdate::default() }
}
