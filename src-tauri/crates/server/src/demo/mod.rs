//! The demo agent: a real A2A server (1.0 and 0.3 over JSON-RPC) that follows a script.

mod pdf;
mod rpc;
mod sales;
mod script;
mod tasks;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use axum::http::{HeaderMap, header};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::{Value, json};

use crate::listen::{Listening, listen};

/// Stops when it is dropped.
pub struct DemoServer(Listening);

impl DemoServer {
    /// Port 0 takes any free one.
    pub async fn start(address: SocketAddr) -> io::Result<Self> {
        let router = Router::new()
            .route("/", post(rpc::answer))
            .route("/.well-known/agent-card.json", get(card))
            .route("/files/sales.csv", get(async || ([(header::CONTENT_TYPE, "text/csv")], sales::csv())))
            .with_state(Arc::new(tasks::Tasks::default()));
        listen(address, router, None).await.map(Self)
    }

    pub fn address(&self) -> String {
        format!("http://{}", self.0.address)
    }
}

/// The address that the caller used, which is right wherever the server is bound.
fn base_url(headers: &HeaderMap) -> String {
    format!("http://{}", headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or("127.0.0.1"))
}

async fn card(headers: HeaderMap) -> Json<Value> {
    let url = format!("{}/", base_url(&headers));
    Json(json!({
        "name": "Market Analyst",
        "description": "A scripted demo agent that runs inside A2A Lens. It asks which region to cover, then streams \
            a report with a table, a chart and a PDF. Its figures are invented.",
        "version": env!("CARGO_PKG_VERSION"),
        "provider": { "organization": "A2A Lens", "url": url },
        "supportedInterfaces": [
            { "url": url, "protocolBinding": "JSONRPC", "protocolVersion": "1.0" },
            { "url": url, "protocolBinding": "JSONRPC", "protocolVersion": "0.3" },
        ],
        "url": url,
        "protocolVersion": "0.3.0",
        "preferredTransport": "JSONRPC",
        "capabilities": { "streaming": true, "pushNotifications": false },
        "defaultInputModes": ["text/plain"],
        "defaultOutputModes": ["text/markdown", "image/png", "application/pdf", "application/json", "text/csv"],
        "skills": [{
            "id": "market-report",
            "name": "Market report",
            "description": "Writes a quarterly report on Asia-Pacific, Europe or the Americas.",
            "tags": ["report", "chart", "pdf", "scripted"],
            "examples": ["Write the Q3 market report", "Write the Q3 market report for Europe"],
        }],
    }))
}
