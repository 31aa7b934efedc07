//! The flags that say who the user is, and whom to trust.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use lens_app::types::{AgentOptions, SignInPrompt, TlsOptions};
use lens_app::{Concierge, Credentials, Job, Reference, may_follow, web_url};
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::{OAuth, OAuthFlow, SignInMethod};

use crate::text::Page;

#[derive(Clone, Copy, ValueEnum)]
pub enum Flow {
    ClientCredentials,
    /// In the browser, with PKCE
    AuthorizationCode,
    DeviceCode,
}

#[derive(Args)]
#[command(next_help_heading = "Signing in")]
pub struct SignIn {
    #[arg(long, value_name = "TOKEN", env = "A2ACLI_BEARER", hide_env_values = true)]
    bearer: Option<String>,
    /// Sent where the card says, or as X-API-Key
    #[arg(long, value_name = "KEY", env = "A2ACLI_API_KEY", hide_env_values = true)]
    api_key: Option<String>,
    #[arg(long, value_name = "USER:PASSWORD", env = "A2A_LENS_BASIC", hide_env_values = true)]
    basic: Option<String>,
    /// Add a header; repeatable
    #[arg(long, value_name = "K:V")]
    svc_param: Vec<String>,
    /// Add a header whose value is masked wherever it appears; repeatable
    #[arg(long, value_name = "K:V")]
    secret_header: Vec<String>,
    /// A command that prints a bearer token, run with no shell
    #[arg(long, value_name = "COMMAND")]
    token_command: Option<String>,
    /// Get a token from an OAuth 2 or OpenID Connect provider
    #[arg(long, value_name = "FLOW", requires = "client_id")]
    oauth: Option<Flow>,
    #[arg(long, value_name = "ID", env = "A2A_LENS_CLIENT_ID")]
    client_id: Option<String>,
    #[arg(long, value_name = "SECRET", env = "A2A_LENS_CLIENT_SECRET", hide_env_values = true)]
    client_secret: Option<String>,
    /// Repeatable [default: the card's]
    #[arg(long, requires = "oauth")]
    scope: Vec<String>,
    /// The provider, whose metadata names its URLs [default: the card's, if on the agent's host]
    #[arg(long, value_name = "URL", requires = "oauth")]
    issuer: Option<String>,
    #[arg(long, value_name = "URL", requires = "oauth")]
    token_url: Option<String>,
    #[arg(long, value_name = "URL", requires = "token_url")]
    authorization_url: Option<String>,
    #[arg(long, value_name = "URL", requires = "token_url")]
    device_url: Option<String>,
    /// The browser comes back to http://127.0.0.1:PORT/callback [default: any free one]
    #[arg(long, value_name = "PORT", requires = "oauth")]
    redirect_port: Option<u16>,
    /// Trust this PEM authority beside the system's
    #[arg(long, value_name = "FILE")]
    cacert: Option<PathBuf>,
    /// Show this PEM client certificate
    #[arg(long, value_name = "FILE")]
    cert: Option<PathBuf>,
    /// Its key, if that is not in the same file
    #[arg(long, value_name = "FILE", requires = "cert")]
    cert_key: Option<PathBuf>,
    /// Do not verify the agent's TLS certificate
    #[arg(long)]
    insecure: bool,
}

fn prompt(SignInPrompt { url, code }: SignInPrompt) -> bool {
    let mut page = Page::default();
    page.field("Sign in at", &url);
    page.optional("Code", code);
    page.eprint();
    if std::io::stderr().is_terminal() {
        // Where there is no browser, the URL has been printed.
        let _ = open::that_detached(url);
    }
    true
}

impl SignIn {
    pub fn tls(&self) -> TlsOptions {
        if self.insecure {
            let mut page = Page::default();
            page.field("Warning", "The agent's TLS certificate is not verified.");
            page.eprint();
        }
        TlsOptions {
            ca_file: self.cacert.clone(),
            certificate_file: self.cert.clone(),
            key_file: self.cert_key.clone(),
            insecure: self.insecure,
        }
    }

    pub async fn reference(&self, job: &Job, address: &str, options: AgentOptions) -> Result<Reference, Problem> {
        let key = |name: &str, value: &str| SignInMethod::ApiKey {
            location: "header".into(),
            name: name.into(),
            value: value.into(),
        };
        let halves = |pair: &String| {
            pair.split_once(':').map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or_else(|| {
                Problem::new(ProblemKind::Input, "A name and a secret need a colon between them")
                    .remedy("Write it like NAME:SECRET.")
            })
        };
        let mut methods: Vec<_> = self
            .secret_header
            .iter()
            .map(|pair| halves(pair).map(|(name, value)| key(&name, &value)))
            .collect::<Result<_, _>>()?;
        methods.extend(self.api_key.as_deref().map(|value| key("", value)));
        methods.extend(self.bearer.clone().map(|token| SignInMethod::Bearer { token }));
        methods.extend(
            self.basic
                .as_ref()
                .map(halves)
                .transpose()?
                .map(|(username, password)| SignInMethod::Basic { username, password }),
        );
        methods.extend(self.token_command.clone().map(|command| SignInMethod::Command { command }));
        let with = |methods| {
            let concierge = Concierge { prompt: Arc::new(prompt), ..Concierge::default() };
            Reference::new(address, options.clone(), Credentials::new(methods, &self.svc_param, concierge)?)
        };
        if let Some(flow) = self.oauth {
            methods.push(SignInMethod::OAuth(self.provider(flow, job, &with(methods.clone())?).await?.into()));
        }
        with(methods)
    }

    async fn provider(&self, flow: Flow, job: &Job, agent: &Reference) -> Result<OAuth, Problem> {
        let flow = match flow {
            Flow::ClientCredentials => OAuthFlow::ClientCredentials,
            Flow::AuthorizationCode => OAuthFlow::AuthorizationCode,
            Flow::DeviceCode => OAuthFlow::DeviceCode,
        };
        let [issuer, token_url, authorization_url, device_url, client_id, client_secret] = [
            &self.issuer,
            &self.token_url,
            &self.authorization_url,
            &self.device_url,
            &self.client_id,
            &self.client_secret,
        ]
        .map(|given| given.clone().unwrap_or_default());
        let provider = match issuer.is_empty() && token_url.is_empty() {
            true => declared_provider(flow, job, agent).await?,
            false => OAuth { flow, issuer, token_url, authorization_url, device_url, ..OAuth::default() },
        };
        let scopes = if self.scope.is_empty() { provider.scopes.clone() } else { self.scope.join(" ") };
        Ok(OAuth { client_id, client_secret, scopes, redirect_port: self.redirect_port, ..provider })
    }
}

async fn declared_provider(flow: OAuthFlow, job: &Job, agent: &Reference) -> Result<OAuth, Problem> {
    let refused = |cause: String| {
        Problem::new(ProblemKind::SignIn, "Say which provider to use")
            .cause(cause)
            .remedy("Give it with --issuer, or with --token-url.")
    };

    let found = agent.read_card(job).await.map_err(|problem| {
        if problem.kind.is_sign_in() {
            refused("The card, which would name one, is protected too.".into())
        } else {
            problem
        }
    })?;
    let methods = found.card.security_schemes.into_iter().flat_map(|scheme| scheme.methods);
    let declared = methods
        .filter_map(|method| if let SignInMethod::OAuth(oauth) = method { Some(*oauth) } else { None })
        .find(|oauth| oauth.flow == flow);
    let declared = declared.ok_or_else(|| refused("The card names none for that flow.".into()))?;
    let is_elsewhere =
        |url: &&String| !url.is_empty() && !web_url(url).is_ok_and(|url| may_follow(&agent.home(), &url));
    let elsewhere = [&declared.issuer, &declared.token_url, &declared.device_url, &declared.authorization_url]
        .into_iter()
        .find(is_elsewhere)
        .cloned();
    match elsewhere {
        Some(url) => Err(refused(format!(
            "The card would send your credentials to {url}, which is not the agent's host. Nothing was sent there."
        ))),
        None => Ok(declared),
    }
}
