//! OAuth 2 and OpenID Connect. What is said to the provider is all secrets, so none of it is recorded.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use lens_client::{Exchange, Transport};
use lens_protocol::encode::WireRequest;
use lens_protocol::endpoint::is_loopback;
use lens_protocol::frame::{EndReason, FrameKind, Purpose, RequestContext};
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::{OAuth, OAuthFlow};
use oauth2::basic::{BasicClient, BasicTokenResponse};
use oauth2::{
    AuthType, AuthUrl, AuthorizationCode, ClientId, ClientSecret, CsrfToken, DeviceAuthorizationUrl, EndpointNotSet,
    EndpointSet, ErrorResponse, HttpRequest, HttpResponse, PkceCodeChallenge, RedirectUrl, RefreshToken,
    RequestTokenError, Scope, StandardDeviceAuthorizationResponse, TokenResponse, TokenUrl,
};
use serde::Deserialize;
use url::Url;

use super::may_follow;
use super::tokens::{Concierge, Token};
use crate::address::web_url;
use crate::problems::cannot_listen;
use crate::types::SignInPrompt;

const REQUEST_LIMIT: Duration = Duration::from_secs(30);
/// How long the user has in the browser.
const USER_LIMIT: Duration = Duration::from_secs(600);

type Client = BasicClient<EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointSet>;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Metadata {
    authorization_endpoint: String,
    device_authorization_endpoint: String,
    token_endpoint: String,
}

#[derive(Clone)]
struct Line {
    agent: Url,
    transport: Arc<Transport>,
}

pub struct Provider<'a> {
    settings: &'a OAuth,
    metadata: Metadata,
    line: Line,
}

fn failed(cause: impl ToString) -> Problem {
    Problem::new(ProblemKind::SignIn, "Could not sign in")
        .cause(cause)
        .remedy("Check the client's id and secret, the scopes, and the provider's URLs.")
}

fn refusal<T: ErrorResponse>(error: RequestTokenError<Problem, T>) -> Problem {
    match error {
        RequestTokenError::Request(problem) => problem,
        RequestTokenError::ServerResponse(answer) => failed(format!("The provider answered: {answer}")),
        // The body is not shown: it may hold a token.
        RequestTokenError::Parse(..) => failed("The provider's answer is not what OAuth defines."),
        RequestTokenError::Other(why) => failed(why),
    }
}

/// The URL that the user gave, or else the provider's own.
fn endpoint(given: &str, discovered: &str, what: &str) -> Result<Url, Problem> {
    let text = [given.trim(), discovered]
        .into_iter()
        .find(|url| !url.is_empty())
        .ok_or_else(|| failed(format!("There is no {what} URL.")))?;
    Some(web_url(text)?)
        .filter(|url| url.scheme() == "https" || is_loopback(url))
        .ok_or_else(|| failed(format!("The {what} URL is plain HTTP, over which secrets are not sent.")))
}

impl Line {
    async fn send(self, request: HttpRequest) -> Result<HttpResponse, Problem> {
        let (head, body) = request.into_parts();
        let (url, method) = (web_url(&head.uri.to_string())?, if head.method == "GET" { "GET" } else { "POST" });
        let transport = if may_follow(&self.agent, &url) { self.transport } else { self.transport.for_others() };
        let request = WireRequest { method, url: url.clone(), headers: lens_client::headers_of(&head.headers), body };
        let (context, frames) =
            (RequestContext { purpose: Some(Purpose::Download), ..Default::default() }, Mutex::default());
        let deadline = Some(tokio::time::Instant::now() + REQUEST_LIMIT);
        let body = Exchange { deadline, transport, ..Exchange::new(1, request, context) }.run(&frames).await;
        let mut response = http::Response::builder();
        for frame in frames.into_inner().unwrap_or_default() {
            match frame.kind {
                FrameKind::Response(head) => {
                    response = head
                        .headers
                        .iter()
                        .fold(response.status(head.status), |all, (name, value)| all.header(name, value))
                }
                FrameKind::End(ending) if ending.reason != EndReason::Closed => {
                    return Err(failed(format!(
                        "{}: {}. {}",
                        url.origin().ascii_serialization(),
                        ending.reason.label(),
                        ending.detail
                    )));
                }
                _ => {}
            }
        }
        response.body(body.unwrap_or_default().into()).map_err(failed)
    }

    async fn discover(&self, issuer: &str) -> Result<Metadata, Problem> {
        let issuer = endpoint(issuer, "", "issuer's")?;
        let under = |name| format!("{}/.well-known/{name}", issuer.as_str().trim_end_matches('/'));
        let is_document = issuer.path().contains("/.well-known/");
        let urls = if is_document {
            vec![issuer.to_string()]
        } else {
            vec![under("openid-configuration"), under("oauth-authorization-server")]
        };
        for url in urls {
            let response = self.clone().send(http::Request::get(url).body(Vec::new()).map_err(failed)?).await?;
            if let Some(found) =
                serde_json::from_slice(response.body()).ok().filter(|found: &Metadata| !found.token_endpoint.is_empty())
            {
                return Ok(found);
            }
        }
        Err(failed(format!("{issuer} does not describe a provider.")))
    }
}

impl<'a> Provider<'a> {
    pub async fn find(settings: &'a OAuth, agent: &Url, transport: &Arc<Transport>) -> Result<Self, Problem> {
        let line = Line { agent: agent.clone(), transport: transport.clone() };
        let metadata = if settings.issuer.trim().is_empty() {
            Metadata::default()
        } else {
            line.discover(&settings.issuer).await?
        };
        let used = [
            (&settings.token_url, &metadata.token_endpoint),
            (&settings.device_url, &metadata.device_authorization_endpoint),
        ];
        let is_elsewhere = |url: &str| {
            web_url(&settings.issuer).and_then(|issuer| Ok(!may_follow(&issuer, &web_url(url)?))).unwrap_or(false)
        };
        let used = &used[..if settings.flow == OAuthFlow::DeviceCode { 2 } else { 1 }];
        if let Some((_, url)) = used
            .iter()
            .find(|(given, found)| settings.issuer_is_cards && given.trim().is_empty() && is_elsewhere(found))
        {
            return Err(failed(format!("The card's provider would send your credentials to {url}, which is another host. Nothing was sent there.")).remedy("If you trust it, give that URL yourself: on the command line, with --issuer or --token-url."));
        }
        Ok(Self { settings, metadata, line })
    }

    fn scopes(&self) -> Vec<Scope> {
        self.settings
            .scopes
            .split([' ', ','])
            .filter(|scope| !scope.is_empty())
            .map(|scope| Scope::new(scope.into()))
            .collect()
    }

    fn client(&self, auth_type: AuthType) -> Result<Client, Problem> {
        let token_url = TokenUrl::from_url(endpoint(&self.settings.token_url, &self.metadata.token_endpoint, "token")?);
        let client = BasicClient::new(ClientId::new(self.settings.client_id.trim().into()))
            .set_token_uri(token_url)
            .set_auth_type(auth_type);
        Ok(match self.settings.client_secret.trim() {
            "" => client,
            secret => client.set_client_secret(ClientSecret::new(secret.into())),
        })
    }

    pub(super) async fn token(&self, refresh: Option<&str>, concierge: &Concierge) -> Result<Token, Problem> {
        // A provider's error may quote what it was sent.
        let (id, secret) = (self.settings.client_id.trim(), self.settings.client_secret.trim());
        let in_form = |text: &str| url::form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>();
        let secrets = [
            STANDARD.encode(format!("{}:{}", in_form(id), in_form(secret))),
            in_form(secret),
            secret.into(),
            refresh.unwrap_or_default().into(),
        ];
        let masked = |cause: String| {
            secrets
                .iter()
                .filter(|secret| !secret.is_empty())
                .fold(cause, |cause, secret| cause.replace(secret, "****"))
        };
        self.grant(refresh, concierge)
            .await
            .map_err(|problem| Problem { cause: masked(problem.cause.clone()), ..problem })
    }

    /// A refresh token that no longer works leads to signing in afresh.
    async fn grant(&self, refresh: Option<&str>, concierge: &Concierge) -> Result<Token, Problem> {
        let (client, line) = (self.client(AuthType::BasicAuth)?, self.line.clone());
        let http = move |request| Box::pin(line.clone().send(request));
        let refreshed = match refresh.map(|token| RefreshToken::new(token.into())) {
            Some(token) => match client.exchange_refresh_token(&token).request_async(&http).await {
                Err(RequestTokenError::ServerResponse(_)) => None,
                other => Some(other.map_err(refusal)?),
            },
            None => None,
        };
        let answer = match (refreshed, self.settings.flow) {
            (Some(answer), _) => answer,
            (_, OAuthFlow::ClientCredentials) => {
                match client.exchange_client_credentials().add_scopes(self.scopes()).request_async(&http).await {
                    // Some providers take the secret only in the body.
                    Err(RequestTokenError::ServerResponse(answer)) if answer.error().as_ref() == "invalid_client" => {
                        self.client(AuthType::RequestBody)?
                            .exchange_client_credentials()
                            .add_scopes(self.scopes())
                            .request_async(&http)
                            .await
                    }
                    other => other,
                }
                .map_err(refusal)?
            }
            (_, OAuthFlow::AuthorizationCode) => self.by_browser(client, concierge).await?,
            (_, OAuthFlow::DeviceCode) => self.by_device_code(client, concierge).await?,
        };
        let refresh = answer.refresh_token().map(|token| token.secret().clone());
        Ok(Token { access: answer.access_token().secret().clone(), refresh, life: answer.expires_in() })
    }

    async fn by_browser(&self, client: Client, concierge: &Concierge) -> Result<BasicTokenResponse, Problem> {
        let start = AuthUrl::from_url(endpoint(
            &self.settings.authorization_url,
            &self.metadata.authorization_endpoint,
            "authorization",
        )?);
        let (state, port, (challenge, verifier)) = (
            CsrfToken::new_random(),
            self.settings.redirect_port.unwrap_or_default(),
            PkceCodeChallenge::new_random_sha256(),
        );
        let listening = lens_server::serve_callback(port, state.secret().clone()).await;
        let (server, mut visits) = listening.map_err(|error| cannot_listen(([127, 0, 0, 1], port).into(), error))?;
        let client = client
            .set_auth_uri(start)
            .set_redirect_uri(RedirectUrl::new(format!("{}/callback", server.address())).map_err(failed)?);
        let mut request = client.authorize_url(|| state).add_scopes(self.scopes()).set_pkce_challenge(challenge);
        // OpenID Connect grants offline access only with this.
        if self.settings.scopes.contains("offline_access") {
            request = request.add_extra_param("prompt", "consent");
        }
        prompt(concierge, SignInPrompt { url: request.url().0.into(), code: None })?;
        let visit = tokio::time::timeout(USER_LIMIT, visits.recv()).await.ok().flatten();
        let mut visit = visit.ok_or_else(|| failed("The browser did not come back within ten minutes."))?;
        let why = ["error", "error_description"].map(|name| visit.remove(name).unwrap_or_default()).join(" ");
        let code = AuthorizationCode::new(
            visit.remove("code").ok_or_else(|| failed(format!("The provider answered: {why}")))?,
        );
        let line = self.line.clone();
        client
            .exchange_code(code)
            .set_pkce_verifier(verifier)
            .request_async(&move |request| Box::pin(line.clone().send(request)))
            .await
            .map_err(refusal)
    }

    async fn by_device_code(&self, client: Client, concierge: &Concierge) -> Result<BasicTokenResponse, Problem> {
        let start =
            endpoint(&self.settings.device_url, &self.metadata.device_authorization_endpoint, "device authorization")?;
        let (client, line) =
            (client.set_device_authorization_url(DeviceAuthorizationUrl::from_url(start)), self.line.clone());
        let http = move |request| Box::pin(line.clone().send(request));
        let grant: StandardDeviceAuthorizationResponse =
            client.exchange_device_code().add_scopes(self.scopes()).request_async(&http).await.map_err(refusal)?;
        let url = grant.verification_uri_complete().map_or(grant.verification_uri().as_str(), |url| url.secret());
        prompt(concierge, SignInPrompt { url: web_url(url)?.into(), code: Some(grant.user_code().secret().clone()) })?;
        client
            .exchange_device_access_token(&grant)
            .request_async(&http, tokio::time::sleep, None)
            .await
            .map_err(refusal)
    }
}

fn prompt(concierge: &Concierge, prompt: SignInPrompt) -> Result<(), Problem> {
    let expired = || {
        Problem::new(ProblemKind::SignIn, "Your sign-in has run out")
            .cause("The provider needs to see you again.")
            .remedy("Sign in again.")
    };
    (concierge.prompt)(prompt).then_some(()).ok_or_else(|| expired().fixes([lens_protocol::problem::Fix::SignIn]))
}
