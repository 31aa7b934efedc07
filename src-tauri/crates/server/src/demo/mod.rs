//! The demo agent: a real A2A server that follows a script.

mod pdf;
mod sales;
mod script;

use std::io;
use std::net::SocketAddr;

use axum::Router;
use axum::http::header;
use axum::routing::get;
use lens_protocol::model::{Message, Part};
use serde_json::{Value, json};

use crate::host::tasks::{Refusal, Tasks};
use crate::host::{Agent, Response, Server};

struct Demo;

pub async fn serve_demo(address: SocketAddr) -> io::Result<Server> {
    let files =
        Router::new().route("/files/sales.csv", get(async || ([(header::CONTENT_TYPE, "text/csv")], sales::csv())));
    Server::start(address, Demo, files).await
}

impl Agent for Demo {
    fn card(&self) -> Value {
        json!({
            "name": "Market Analyst",
            "description": "A scripted demo agent that runs inside A2A Lens. It asks which region to cover, then \
                streams a report with a table, a chart and a PDF. Its figures are invented.",
            "version": env!("CARGO_PKG_VERSION"),
            "defaultInputModes": ["text/plain"],
            "defaultOutputModes": ["text/markdown", "image/png", "application/pdf", "application/json", "text/csv"],
            "skills": [{
                "id": "market-report",
                "name": "Market report",
                "description": "Writes a quarterly report on Asia-Pacific, Europe or the Americas.",
                "tags": ["report", "chart", "pdf", "scripted"],
                "examples": ["Write the Q3 market report", "Write the Q3 market report for Europe"],
            }],
        })
    }

    fn respond(&self, tasks: &Tasks, message: Message, base_url: String) -> Result<Response, Refusal> {
        let (text, is_answer) = (message.parts.iter().filter_map(Part::as_text).collect(), message.task_id.is_some());
        let run = tasks.accept(message)?;
        Ok(Response::Task(run.clone(), Box::pin(script::play(run, text, is_answer, base_url))))
    }
}
