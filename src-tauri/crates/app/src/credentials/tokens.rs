//! A bearer token that has to be fetched, and fetched again when it runs out.

use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use lens_client::Transport;
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::SignInMethod;
use tokio::time::Instant;
use url::Url;

use super::oauth::Provider;
use crate::types::SignInPrompt;

/// A command does not say how long its token lasts. One that has run out sooner is replaced when it is refused.
const COMMAND_TOKEN_LIFE: Duration = Duration::from_secs(300);
const COMMAND_TIME_LIMIT: Duration = Duration::from_secs(120);

/// What a token source needs from whoever is in front of the user.
#[derive(Clone)]
pub struct Concierge {
    /// Sends the user to the browser. False if that cannot be done now.
    pub prompt: Arc<dyn Fn(SignInPrompt) -> bool + Send + Sync>,
    /// Is told each new refresh token.
    pub keep: Arc<dyn Fn(&str) + Send + Sync>,
    pub refresh_token: Option<String>,
}

impl Default for Concierge {
    fn default() -> Self {
        Self { prompt: Arc::new(|_| false), keep: Arc::new(|_| {}), refresh_token: None }
    }
}

pub(super) struct Token {
    pub access: String,
    pub refresh: Option<String>,
    pub life: Option<Duration>,
}

#[derive(Default)]
struct Held {
    /// With when to replace it.
    access: Option<(String, Option<Instant>)>,
    refresh: Option<String>,
}

pub struct TokenSource {
    method: SignInMethod,
    concierge: Concierge,
    held: tokio::sync::Mutex<Held>,
}

async fn run(line: &str) -> Result<Token, Problem> {
    let failed = |why: String| {
        Problem::new(ProblemKind::SignIn, "The token command failed")
            .cause(why)
            .remedy("Run it in a terminal: it should print only the token.")
    };
    let output =
        tokio::time::timeout(COMMAND_TIME_LIMIT, crate::program::command(line)?.stdin(Stdio::null()).output()).await;
    let output =
        output.map_err(|_| failed("It took over two minutes.".into()))?.map_err(|error| failed(error.to_string()))?;
    let printed = String::from_utf8_lossy(&output.stdout);
    match printed.trim().lines().collect::<Vec<_>>()[..] {
        _ if !output.status.success() => {
            Err(failed(format!("{}. {}", output.status, lens_protocol::shorten::preview(output.stderr.trim_ascii()))))
        }
        [token] => Ok(Token { access: token.into(), refresh: None, life: Some(COMMAND_TOKEN_LIFE) }),
        ref lines => Err(failed(format!("It printed {} lines.", lines.len()))),
    }
}

impl TokenSource {
    pub(super) fn new(method: SignInMethod, concierge: Concierge) -> Self {
        Self { held: Held { access: None, refresh: concierge.refresh_token.clone() }.into(), method, concierge }
    }

    /// For a call to `agent`. The other secrets that it rests on are added to `secrets`.
    pub async fn token(
        &self,
        agent: &Url,
        transport: &Arc<Transport>,
        secrets: &mut Vec<String>,
    ) -> Result<String, Problem> {
        let mut held = self.held.lock().await;
        if held.access.as_ref().is_none_or(|(_, until)| until.is_some_and(|until| until <= Instant::now())) {
            let token = match &self.method {
                SignInMethod::OAuth(oauth) => {
                    Provider::find(oauth, agent, transport)
                        .await?
                        .token(held.refresh.as_deref(), &self.concierge)
                        .await?
                }
                SignInMethod::Command { command } => run(command).await?,
                _ => unreachable!("the other methods need no fetching"),
            };
            // Replaced a little early, so that it does not run out on its way.
            held.access =
                Some((token.access, token.life.and_then(|life| Instant::now().checked_add(life.mul_f32(0.9)))));
            if let Some(refresh) = token.refresh {
                (self.concierge.keep)(&refresh);
                held.refresh = Some(refresh);
            }
        }
        secrets.extend(held.refresh.clone().into_iter().chain(self.method.clone().secret_mut().map(std::mem::take)));
        Ok(held.access.clone().map(|(token, _)| token).unwrap_or_default())
    }

    /// The agent has refused it.
    pub async fn discard(&self) {
        self.held.lock().await.access = None;
    }
}
