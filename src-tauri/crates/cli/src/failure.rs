//! Reports a failure, and chooses the exit code.

use std::process::ExitCode;

use lens_protocol::decode::error_name;
use lens_protocol::problem::{Fix, Problem, ProblemKind};
use serde_json::json;

use crate::args::{Format, OUTPUT_VARIABLE};
use crate::text::{Page, print_json};

/// The specification's code for the failure, and its exit code.
fn classify(problem: &Problem) -> (&'static str, u8) {
    match problem.kind {
        ProblemKind::Input => ("A2ACLI_ERR_USAGE", 2),
        ProblemKind::Unreachable => ("A2ACLI_ERR_UNREACHABLE", 3),
        ProblemKind::CardNotFound => ("A2ACLI_ERR_CARD_NOT_FOUND", 3),
        ProblemKind::CardInvalid => ("A2ACLI_ERR_CARD_INVALID", 1),
        ProblemKind::SignInRefused => ("A2ACLI_ERR_AUTH_FAILED", 4),
        ProblemKind::SignIn => ("A2ACLI_ERR_CREDENTIALS_MISSING", 4),
        ProblemKind::Timeout => ("A2ACLI_ERR_TIMEOUT", 5),
        ProblemKind::Refused => {
            (problem.error_code().and_then(|code| error_name(code, None)).unwrap_or("A2ALENS_ERR_AGENT"), 1)
        }
        _ => ("A2ACLI_ERR_INTERNAL", 1),
    }
}

fn as_flags(fix: &Fix) -> String {
    // An agent chose these URLs, and they are about to be pasted into a shell.
    let quoted = |url: &str| format!("'{}'", url.replace('\'', "%27"));
    match fix {
        Fix::Address { address } => format!("--agent-card {}", quoted(address)),
        Fix::Endpoint { url } => format!("--endpoint {}", quoted(url)),
        Fix::WithoutCard { binding } => {
            format!("--transport {}, with the address as --endpoint and no --agent-card", binding.name())
        }
        Fix::FollowCard => "leaving out --a2a-version, --transport and --endpoint".into(),
        Fix::SignIn => "--bearer, --api-key, --basic, --oauth or --token-command".into(),
        Fix::Certificates => {
            "--cacert for a private authority, or --cert and --cert-key for a client certificate".into()
        }
        Fix::DoubleBase64 => "--double-base64".into(),
        Fix::Browse { url } => format!("opening {} in a browser", quoted(url)),
    }
}

pub fn describe(page: &mut Page, label: &str, problem: &Problem) {
    page.field(label, &problem.title);
    page.optional("Cause", Some(&problem.cause).filter(|cause| !cause.is_empty()));
    page.optional("Remedy", Some(&problem.remedy).filter(|remedy| !remedy.is_empty()));
    problem.fixes.iter().for_each(|fix| page.field("Try", as_flags(fix)));
    page.optional("HTTP status", problem.http_status());
    if let Some(body) = problem.evidence.as_ref().and_then(|evidence| evidence.body.as_ref()) {
        page.block("Body", body);
    }
}

fn print_error_object(code: &str, message: String, hint: Option<&str>, a2a_code: Option<i32>) {
    let error = json!({ "error": { "code": code, "message": message, "hint": hint, "a2aCode": a2a_code } });
    print_json(&error);
}

pub fn report(problem: &Problem, format: Format) -> ExitCode {
    let (code, exit_code) = classify(problem);
    if format == Format::Json {
        let hint = Some(problem.remedy.as_str()).filter(|remedy| !remedy.is_empty());
        print_error_object(
            code,
            problem.to_string(),
            hint,
            problem.error_code().or(problem.http_status().map(i32::from)),
        );
    }
    let mut page = Page::default();
    describe(&mut page, "Error", problem);
    page.eprint();
    exit_code.into()
}

/// For arguments that could not be parsed. The flag outranks the environment.
fn asks_for_json(words: &[String], in_environment: Option<&str>) -> bool {
    let flagged = words.iter().enumerate().rev().find_map(|(index, word)| match word.as_str() {
        "-o" | "--output" => words.get(index + 1).map(String::as_str),
        word => word.strip_prefix("--output=").or(word.strip_prefix("-o")),
    });
    flagged.or(in_environment) == Some("json")
}

/// Also prints help and the version, which clap delivers as errors.
pub fn report_usage(error: &clap::Error) -> ExitCode {
    let words: Vec<_> = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    if error.use_stderr() && asks_for_json(&words, std::env::var(OUTPUT_VARIABLE).ok().as_deref()) {
        let text = error.to_string();
        let message = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        print_error_object("A2ACLI_ERR_USAGE", message.into(), Some("Run it with --help."), None);
    }
    // There is nowhere to report a failure to report.
    let _ = error.print();
    (error.exit_code() as u8).into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_usage_error_is_json_if_the_flag_or_else_the_environment_says_so() {
        for (line, in_environment, due) in [
            ("send --bad -o json", None, true),
            ("send -ojson", None, true),
            ("--output json send", None, true),
            ("send --output=json", Some("text"), true),
            ("send --bad", Some("json"), true),
            ("send -o text", Some("json"), false),
            ("send json", None, false),
        ] {
            let words: Vec<_> = line.split(' ').map(String::from).collect();
            assert_eq!(super::asks_for_json(&words, in_environment), due, "{line}");
        }
    }
}
