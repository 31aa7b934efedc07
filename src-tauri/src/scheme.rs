//! The `lens:` URI scheme, by which bytes cross between Rust and the window without being encoded.
//!
//! - `GET /content?recording=…&content=…` gives the bytes.
//! - `GET /thumbnail?recording=…&content=…` gives an image's bytes, or a small copy if it is large.
//! - `POST /attachment?filename=…&mediaType=…` keeps the body as an attachment and answers with its JSON.
//!
//! A failure is status 400 with a `Problem` as JSON.

use std::collections::HashMap;

use lens_app::Lens;
use lens_app::types::RecordingId;
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::Content;
use tauri::http::{Request, Response, StatusCode, header};
use tauri::{Manager, UriSchemeContext, UriSchemeResponder, Wry};

pub const NAME: &str = "lens";
const JSON: &str = "application/json";

pub fn serve(context: UriSchemeContext<'_, Wry>, request: Request<Vec<u8>>, responder: UriSchemeResponder) {
    let app = context.app_handle().clone();
    tauri::async_runtime::spawn_blocking(move || {
        let (status, (media_type, body)) = match answer(&app.state::<Lens>(), request) {
            Ok(found) => (StatusCode::OK, found),
            Err(problem) => (StatusCode::BAD_REQUEST, json(&problem)),
        };
        let response = Response::builder()
            .status(status)
            .header(header::CONTENT_TYPE, media_type)
            .header(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")
            // These are an agent's bytes: were they ever opened as a page, nothing in them may run or load.
            .header(header::CONTENT_SECURITY_POLICY, "default-src 'none'; style-src 'unsafe-inline'; sandbox")
            .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
            .body(body)
            .expect("every header is a constant");
        responder.respond(response);
    });
}

fn answer(lens: &Lens, request: Request<Vec<u8>>) -> Result<(&'static str, Vec<u8>), Problem> {
    let (head, body) = request.into_parts();
    let query: HashMap<_, _> = url::form_urlencoded::parse(head.uri.query().unwrap_or("").as_bytes()).collect();
    let parameter = |name: &str| query.get(name).map(|value| value.to_string()).unwrap_or_default();
    match (head.method.as_str(), head.uri.path()) {
        ("GET", route @ ("/content" | "/thumbnail")) => {
            let session = lens.session(&RecordingId(parameter("recording")))?;
            let bytes = session.content(&Content(parameter("content")))?;
            let small = if route == "/thumbnail" { crate::thumbnail::of(&bytes) } else { None };
            let bytes = small.unwrap_or_else(|| bytes.into());
            Ok((lens_protocol::media::image_type(&bytes).unwrap_or("application/octet-stream"), bytes))
        }
        ("POST", "/attachment") => {
            lens.attachments().add_bytes(parameter("filename"), &parameter("mediaType"), body).map(|added| json(&added))
        }
        (method, path) => Err(Problem::new(ProblemKind::Input, "No such resource").cause(format!("{method} {path}"))),
    }
}

fn json(value: &impl serde::Serialize) -> (&'static str, Vec<u8>) {
    (JSON, serde_json::to_vec(value).expect("views are plain data"))
}
