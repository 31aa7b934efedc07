//! Signing in from the window, and remembering it.

use std::sync::Arc;

use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::SignInMethod;
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::Lens;
use crate::address::Address;
use crate::credentials::keychain::{self, Kept};
use crate::credentials::{Concierge, Credentials};
use crate::types::{Connected, RecordingId, SignInPrompt, SignInView};

/// Stands for a secret that the window is not given back, and keeps that secret when it is returned unchanged.
pub const KEPT_SECRET: &str = "••••••••";

#[derive(Clone)]
pub struct SignedIn {
    pub credentials: Credentials,
    state: Arc<Mutex<State>>,
}

struct State {
    kept: Kept,
    is_in_keychain: bool,
    /// Why it is not, though the user asked for that.
    warning: Option<String>,
}

/// The sign-in that is going on, which alone may send the user to the browser.
pub struct Attempt {
    address: String,
    prompt: Option<SignInPrompt>,
    cancel: CancellationToken,
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    tokio::task::spawn_blocking(work).await.expect("the keychain's calls do not panic")
}

impl Lens {
    fn signed_in_with(&self, address: &str, kept: Kept, is_in_keychain: bool) -> Result<SignedIn, Problem> {
        let state = Arc::new(Mutex::new(State { kept: kept.clone(), is_in_keychain, warning: None }));
        let (attempt, own, keeper) =
            (self.sign_in_attempt.clone(), address.to_owned(), (state.clone(), address.to_owned()));
        let prompt = move |prompt| {
            attempt
                .lock()
                .as_mut()
                .filter(|attempt| attempt.address == own)
                .map(|attempt| attempt.prompt = Some(prompt))
                .is_some()
        };
        let keep = move |refresh_token: &str| {
            let (state, address) = keeper.clone();
            state.lock().kept.refresh_token = Some(refresh_token.into());
            tokio::task::spawn_blocking(move || {
                let state = &mut *state.lock();
                if state.is_in_keychain {
                    state.warning = keychain::write(&address, &state.kept).err();
                }
            });
        };
        let concierge = Concierge { prompt: Arc::new(prompt), keep: Arc::new(keep), refresh_token: kept.refresh_token };
        Ok(SignedIn { credentials: Credentials::new(kept.methods, &[], concierge)?, state })
    }

    fn remembered(&self, address: &str) -> bool {
        self.library.settings().is_ok_and(|settings| settings.in_keychain.iter().any(|own| own == address))
    }

    /// The keychain is asked only about agents that are known to be in it, since asking may prompt the user.
    pub(super) async fn recall_sign_in(&self, address: &str) -> Option<SignedIn> {
        let known = self.known_agents.lock().get(address).and_then(|known| known.signed_in.clone());
        if known.is_some() || !self.remembered(address) {
            return known;
        }
        let own = address.to_owned();
        let signed_in = self.signed_in_with(address, blocking(move || keychain::read(&own)).await.ok()?, true).ok()?;
        Some(self.known_agents.lock().entry(address.into()).or_default().signed_in.insert(signed_in).clone())
    }

    pub async fn sign_in_view(&self, address: &str) -> SignInView {
        let (signed_in, no_keychain) = (self.recall_sign_in(address).await, blocking(keychain::absence).await);
        let state = signed_in.as_ref().map(|signed_in| signed_in.state.lock());
        let mut methods = state.as_ref().map(|state| state.kept.methods.clone()).unwrap_or_default();
        methods
            .iter_mut()
            .filter_map(SignInMethod::secret_mut)
            .filter(|secret| !secret.is_empty())
            .for_each(|secret| *secret = KEPT_SECRET.into());
        let unread = (state.is_none() && self.remembered(address))
            .then(|| "The keychain did not give back what it was to keep.".into());
        let is_in_keychain = state.as_ref().is_some_and(|state| state.is_in_keychain);
        SignInView {
            methods,
            is_in_keychain,
            warning: state.and_then(|state| state.warning.clone()).or(unread),
            no_keychain,
        }
    }

    /// Fetches any token, which may take the user to the browser, and then connects.
    pub async fn sign_in(
        &self,
        recording: Option<RecordingId>,
        address: &str,
        mut methods: Vec<SignInMethod>,
        remember: bool,
    ) -> Result<Connected, Problem> {
        let address = Address::parse(address)?.0.name();
        let mut before = self
            .recall_sign_in(&address)
            .await
            .map(|signed_in| signed_in.state.lock().kept.methods.clone())
            .unwrap_or_default();
        methods.iter_mut().try_for_each(|method| restore_secret(method, &mut before))?;
        let signed_in = self.signed_in_with(&address, Kept { methods, refresh_token: None }, false)?;
        if let Some(tokens) = signed_in.credentials.tokens() {
            let (cancel, reference) = (CancellationToken::new(), self.reference(&address)?);
            self.cancel_sign_in();
            *self.sign_in_attempt.lock() =
                Some(Attempt { address: address.clone(), prompt: None, cancel: cancel.clone() });
            let fetched = cancel
                .run_until_cancelled(tokens.token(&reference.home(), &reference.transport, &mut Vec::new()))
                .await;
            // A later attempt may have taken this one's place.
            self.sign_in_attempt.lock().take_if(|_| !cancel.is_cancelled());
            fetched.ok_or_else(crate::problems::stopped)??;
        }
        self.sign_out(&address).await?;
        if remember {
            let (state, own) = (signed_in.state.clone(), address.clone());
            let stored = blocking(move || {
                let state = &mut *state.lock();
                state.warning = keychain::write(&own, &state.kept)
                    .err()
                    .map(|why| format!("{why} The credentials are kept only until A2A Lens closes."));
                state.is_in_keychain = state.warning.is_none();
                state.is_in_keychain
            });
            if stored.await {
                self.library.change_settings(|settings| settings.in_keychain.push(address.clone()))?;
            }
        }
        self.known_agents.lock().entry(address.clone()).or_default().signed_in = Some(signed_in);
        self.connect(recording, &address).await
    }

    pub fn sign_in_prompt(&self) -> Option<SignInPrompt> {
        self.sign_in_attempt.lock().as_ref()?.prompt.clone()
    }

    pub fn cancel_sign_in(&self) {
        self.sign_in_attempt.lock().take().into_iter().for_each(|attempt| attempt.cancel.cancel());
    }

    /// Forgets the agent's credentials, in memory and in the keychain.
    pub async fn sign_out(&self, address: &str) -> Result<(), Problem> {
        if let Some(known) = self.known_agents.lock().get_mut(address) {
            known.typed = Credentials::default();
            known.signed_in.take().into_iter().for_each(|signed_in| signed_in.state.lock().is_in_keychain = false);
        }
        self.sessions.lock().values().for_each(|session| drop(session.links.lock().remove(address)));
        self.library_changed();
        if !self.remembered(address) {
            return Ok(());
        }
        let own = address.to_owned();
        blocking(move || keychain::absence().map_or_else(|| keychain::remove(&own), |_| Ok(()))).await.map_err(
            |why| {
                Problem::new(ProblemKind::Storage, "Could not remove the credentials from the keychain")
                    .cause(why)
                    .remedy("Unlock it, and try again.")
            },
        )?;
        self.library.change_settings(|settings| settings.in_keychain.retain(|own| own != address))
    }
}

/// Puts back the secret of the earlier method that this one is an edit of.
fn restore_secret(method: &mut SignInMethod, before: &mut Vec<SignInMethod>) -> Result<(), Problem> {
    let is_same = |earlier: &SignInMethod| match (earlier, &*method) {
        (SignInMethod::ApiKey { name, .. }, SignInMethod::ApiKey { name: own, .. }) => name == own,
        (earlier, own) => std::mem::discriminant(earlier) == std::mem::discriminant(own),
    };
    let mut earlier = before.iter().position(is_same).map(|index| before.remove(index));
    if let Some(secret) = method.secret_mut().filter(|secret| *secret == KEPT_SECRET) {
        let kept = earlier.as_mut().and_then(SignInMethod::secret_mut).map(std::mem::take);
        *secret =
            kept.ok_or_else(|| Problem::new(ProblemKind::Input, "A secret is missing").remedy("Type it again."))?;
    }
    Ok(())
}
