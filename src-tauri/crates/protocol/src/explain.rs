//! Puts a failed exchange into words: what failed, why, and what to try.

use url::Url;

use crate::decode::{AgentError, error_name};
use crate::dialect::{Operation, Version};
use crate::frame::{EndReason, Ending, ResponseHead, header};
use crate::limits::{MAX_CARD_BYTES, MAX_FRAME_BYTES};
use crate::model::TaskState;
use crate::problem::{Problem, ProblemKind};

fn host_of(url: &str) -> String {
    let authority = |url: Url| Some(format!("{}:{}", url.host_str()?, url.port_or_known_default()?));
    Url::parse(url).ok().and_then(authority).unwrap_or_else(|| url.to_owned())
}

/// None for an exchange that ended in good order or was stopped.
pub fn ending(ending: &Ending, url: &str) -> Option<Problem> {
    use ProblemKind::{BadResponse, Timeout, Unreachable};
    let host = host_of(url);
    let unreachable = format!("Could not reach {host}");
    let (kind, title, cause, remedy) = match ending.reason {
        EndReason::Closed | EndReason::Stopped | EndReason::Left | EndReason::CallerLeft => return None,
        EndReason::UnknownHost => (
            Unreachable,
            unreachable,
            "The host's name is not known".into(),
            "Check the spelling. A container's or a cluster's name works only inside it; a private one may need a VPN.",
        ),
        EndReason::ConnectionRefused => (
            Unreachable,
            unreachable,
            "The connection was refused: nothing is listening on that port".into(),
            "Check that the agent is running, and on which port.",
        ),
        EndReason::NoConnection => (
            Unreachable,
            unreachable,
            "No connection could be made".into(),
            "Check the address, your network, and any firewall or proxy in between.",
        ),
        _ if ["CertificateRequired", "BadCertificate", "UnknownCA", "CertificateUnknown"]
            .iter()
            .any(|alert| ending.detail.contains(&format!("alert: {alert}"))) =>
        {
            (
                ProblemKind::SignIn,
                format!("{host} wants a client certificate that it trusts"),
                "It ended the TLS handshake".into(),
                "Give a certificate and its key, signed by an authority that the agent accepts.",
            )
        }
        EndReason::Tls if ending.detail.contains("certificate") => (
            Unreachable,
            format!("Could not trust {host}"),
            "Its TLS certificate was not accepted".into(),
            "Use the name that the certificate is for, or give the certificate of the authority that signed it.",
        ),
        EndReason::Tls => (
            Unreachable,
            format!("Could not start TLS with {host}"),
            "The handshake failed, as it does when the port speaks plain HTTP".into(),
            "Try http:// in place of https://.",
        ),
        EndReason::NotHttp => (
            Unreachable,
            format!("{host} speaks another protocol"),
            "The port speaks something else: gRPC where HTTP was expected, the reverse, or TLS".into(),
            "Use the agent's HTTP port, where its card is, or check the binding and the scheme.",
        ),
        EndReason::Broken => (
            BadResponse,
            format!("The connection to {host} broke"),
            "It closed before the whole answer had arrived".into(),
            "Look in the agent's log for a crash, and check the timeouts of any proxy in between.",
        ),
        EndReason::TimedOut => (
            Timeout,
            format!("Gave up waiting for {host}"),
            "The time limit ran out".into(),
            "Allow more time, or check whether the agent is stuck.",
        ),
        EndReason::TooLarge => (
            BadResponse,
            "The answer is too large".into(),
            format!(
                "A body or an event may have at most {} MiB, and a card {} MiB",
                MAX_FRAME_BYTES >> 20,
                MAX_CARD_BYTES >> 20
            ),
            "Have the agent send large files as URL parts.",
        ),
    };
    let adds_nothing = ending.detail.is_empty() || ending.reason == EndReason::ConnectionRefused;
    let detail = if adds_nothing { String::new() } else { format!(" ({})", ending.detail) };
    Some(Problem::new(kind, title).cause(format!("{cause}{detail}.")).remedy(remedy))
}

fn html_title(body: &str) -> Option<&str> {
    let lower = body.to_ascii_lowercase();
    let start = lower.find("<title>")? + "<title>".len();
    Some(body[start..start + lower[start..].find("</title>")?].trim())
}

/// A response that is not what the call expects; `why` is the decoder's sentence.
pub fn response(head: &ResponseHead, body: &[u8], why: &str, operation: Operation) -> Problem {
    let status = head.status;
    let start = String::from_utf8_lossy(&body[..body.len().min(8192)]);
    let content_type = header(&head.headers, "content-type").unwrap_or_default();
    let is_page = !start.trim().is_empty() && (content_type.contains("html") || start.trim_start().starts_with('<'));
    let titled = html_title(&start).map(|title| format!(" titled “{title}”")).unwrap_or_default();
    let cause = match is_page {
        true => format!("The server answered HTTP {status} with a web page{titled}."),
        false if status >= 300 => format!("The server answered HTTP {status}."),
        false if body.trim_ascii().is_empty() => format!("The server answered HTTP {status} with an empty body."),
        false => why.to_owned(),
    };
    let is_card = operation == Operation::Card;
    let lower = start.to_ascii_lowercase();
    let asks_to_sign_in =
        is_page && ["sign in", "sign-in", "log in", "login", "password"].iter().any(|w| lower.contains(w));
    let (kind, title, remedy) = match status {
        401 | 403 => return sign_in(&cause, header(&head.headers, "www-authenticate")),
        300..400 => {
            let location = header(&head.headers, "location").unwrap_or("nowhere");
            return Problem::new(ProblemKind::BadResponse, "The server redirected the call")
                .cause(format!("It answered HTTP {status}, pointing to {location}."))
                .remedy("If the agent is there, use that URL. A login page means that you must sign in first.");
        }
        200..300 if asks_to_sign_in => (
            ProblemKind::SignIn,
            "A login page answered in place of the agent",
            "The agent is behind a sign-in. Call it with a token, or use an address that bypasses the page.",
        ),
        404 | 410 if operation == Operation::Download => (
            ProblemKind::BadResponse,
            "The file is not there",
            "The link may have expired. Ask the agent for the file again.",
        ),
        404 | 405 | 410 if is_card => (
            ProblemKind::CardNotFound,
            "No agent card was found",
            "Check the address, or give the full URL of the card.",
        ),
        405 => (
            ProblemKind::BadResponse,
            "The server does not take that request at that URL",
            "The agent may lack this operation. If every call fails like this, check the URL and the binding.",
        ),
        404 | 410 => (
            ProblemKind::BadResponse,
            "Nothing answers at that URL",
            "Check that the URL is where the agent really listens, with the right path and binding.",
        ),
        413 => (
            ProblemKind::BadResponse,
            "The message is too large for the agent",
            "Send large files as URL parts, or raise the body limit of the agent's web server.",
        ),
        429 => (ProblemKind::BadResponse, "The agent is limiting calls", "Wait, then try again."),
        502..=504 => (
            ProblemKind::BadResponse,
            "A gateway could not get an answer from the agent",
            "Check that the agent behind the proxy or load balancer is running and answers in time.",
        ),
        400.. => (ProblemKind::BadResponse, "The server refused the call", "The body, or the server's log, says why."),
        _ if is_page => (
            if is_card { ProblemKind::CardNotFound } else { ProblemKind::BadResponse },
            "A web page answered in place of the agent",
            "This address leads to a site or a proxy. Check the port and the path.",
        ),
        _ if is_card => (
            ProblemKind::CardInvalid,
            "This is not an A2A agent card",
            "Check that the address is the agent's, or correct the card.",
        ),
        _ => (
            ProblemKind::BadResponse,
            "The answer is not A2A",
            "Check that the endpoint is the agent's, and that it speaks the version and binding in use.",
        ),
    };
    Problem::new(kind, title).cause(cause).remedy(remedy)
}

pub fn sign_in(cause: &str, challenge: Option<&str>) -> Problem {
    let cause = format!("{cause}{}", challenge.map(|value| format!(" It asks for: {value}")).unwrap_or_default());
    Problem::new(ProblemKind::SignIn, "The agent wants you to sign in")
        .cause(cause)
        .remedy("Sign in with credentials that it accepts.")
}

pub fn wrong_push_token() -> Problem {
    Problem::new(ProblemKind::BadResponse, "A push delivery was refused")
        .cause("It did not bear the token that the agent was given, so it was not applied to any task.")
        .remedy("The agent should send the config's token in X-A2A-Notification-Token, or its credentials in Authorization.")
}

pub fn refusal(error: &AgentError, version: Option<Version>, operation: Operation) -> Problem {
    let name = error.code.and_then(|code| error_name(code, version));
    let remedy = match error.code.filter(|_| name.is_some()) {
        Some(-32001) => "The agent may have restarted, or may not keep tasks. Start a new task.",
        Some(-32002) => "The task has probably ended already. Get it to see its state.",
        Some(-32003) => "Stream or poll instead.",
        Some(-32004) => "If the task has ended, follow up in its context. Otherwise check the card's capabilities.",
        Some(-32005) => "Send only the media types that the card lists as input modes.",
        Some(-32007) => "Use the public card.",
        Some(-32008) => "Activate the extension that the card marks as required.",
        Some(-32009 | -32601 | -32600) => {
            "The agent lacks this operation, or speaks another version than its card says."
        }
        Some(-32602) if operation.sends_message() => {
            "The agent's message says what it objects to. A task that has ended takes no more messages."
        }
        Some(-32602) => "The agent's message says what it objects to.",
        _ => "The agent's log should say what went wrong.",
    };
    let label = match (name, error.code) {
        (Some(name), Some(code)) => format!("{name} ({code}): "),
        (None, Some(code)) => format!("Error {code}: "),
        _ => String::new(),
    };
    Problem::new(ProblemKind::Refused, format!("The agent answered the {} call with an error", operation.label()))
        .cause(format!("{label}{}", error.message))
        .remedy(remedy)
        .with_error_code(error.code)
}

pub fn broken_event(why: &str) -> Problem {
    Problem::new(ProblemKind::BrokenEvent, "An event could not be read")
        .cause(why)
        .remedy("Only this event was skipped. The agent should put one whole A2A object, as JSON, in each event.")
}

pub fn empty_stream() -> Problem {
    Problem::new(ProblemKind::BadResponse, "The stream ended without an answer")
        .cause("The agent accepted the call, then closed the stream with no event that could be read.")
        .remedy("Look in the agent's log: an error before the first event often ends this way.")
}

pub fn cut(ending: &Ending, state: TaskState, seconds: f64, silent_seconds: f64) -> Problem {
    let how = match ending.reason {
        EndReason::Closed => "The agent closed the stream".to_owned(),
        _ => format!("The connection broke ({})", ending.detail),
    };
    let is_round = [5.0, 10.0, 30.0, 60.0, 120.0, 180.0, 300.0]
        .iter()
        .any(|limit| [seconds, silent_seconds].iter().any(|time| (time - limit).abs() < 0.25));
    let hint = if is_round { " So round a number suggests that somebody's timeout fired." } else { "" };
    Problem::new(ProblemKind::Cut, "The stream was cut before the task ended")
        .cause(format!(
            "{how} after {seconds:.1} s, {silent_seconds:.1} s after its last event, with the task still {}.{hint}",
            state.name()
        ))
        .remedy("What had arrived is kept. Look in the agent's log, and check the timeouts of any proxy in between.")
}
