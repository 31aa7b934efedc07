//! Where the browser comes back to after the user has signed in.

use std::collections::HashMap;
use std::io;

use axum::Router;
use axum::extract::Query;
use axum::http::StatusCode;
use axum::routing::get;
use tokio::sync::mpsc;

use crate::listen::{Guests, Server};

pub type Parameters = HashMap<String, String>;

/// Returns the server, and the parameters of each visit to `/callback` that bears `state`.
pub async fn serve_callback(port: u16, state: String) -> io::Result<(Server, mpsc::Receiver<Parameters>)> {
    let (sender, visits) = mpsc::channel(1);
    let answer = async move |Query(parameters): Query<Parameters>| {
        if parameters.get("state") == Some(&state) && sender.try_send(parameters).is_ok() {
            (StatusCode::OK, "You can close this page, and go back to A2A Lens.")
        } else {
            (StatusCode::BAD_REQUEST, "A2A Lens is not waiting for this sign-in.")
        }
    };
    let router = Router::new().route("/callback", get(answer));
    Ok((Server::route(([127, 0, 0, 1], port).into(), router, Guests::default()).await?, visits))
}
