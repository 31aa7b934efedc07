//! Connecting to agents, and the list of those that are saved.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use lens_protocol::encode::Call;
use lens_protocol::problem::{Fix, Problem};
use lens_protocol::view::{AgentView, Content};

use super::Lens;
use crate::address::Address;
use crate::credentials::{Credentials, is_same_server};
use crate::jobs::Job;
use crate::library::SavedAgent;
use crate::link::Link;
use crate::reference::Reference;
use crate::routing::{self, choose_interface};
use crate::session::Session;
use crate::types::{AgentEntry, AgentOptions, Connected, Reach, RecordingId};

/// What is known of an agent only while the app runs.
#[derive(Default)]
pub struct KnownAgent {
    reached: Option<bool>,
    /// What was typed as part of its address.
    pub typed: Credentials,
    pub signed_in: Option<super::sign_in::SignedIn>,
    /// Until it has connected with them, and they are saved.
    options: Option<AgentOptions>,
}

impl Lens {
    pub(super) fn saved_agents(&self) -> Vec<SavedAgent> {
        // Settings that cannot be read are reported at launch.
        self.library.settings().unwrap_or_default().agents
    }

    pub fn agents(&self) -> Vec<AgentEntry> {
        let links: Vec<_> = self.sessions.lock().values().flat_map(|session| session.links.lock().clone()).collect();
        let (settings, known) = (self.library.settings().unwrap_or_default(), self.known_agents.lock());
        let entry = |SavedAgent { address, name, version, demo, options, .. }| {
            let reach = match known.get(&address).and_then(|known| known.reached) {
                _ if links.iter().any(|(own, link)| *own == address && link.is_down.load(Ordering::Relaxed)) => {
                    Reach::Failed
                }
                None => Reach::Untried,
                Some(true) => Reach::Reached,
                Some(false) => Reach::Failed,
            };
            let insecure =
                known.get(&address).and_then(|known| known.options.as_ref()).unwrap_or(&options).tls.insecure;
            let signed_in = settings.in_keychain.contains(&address)
                || known.get(&address).is_some_and(|known| known.signed_in.is_some());
            AgentEntry { address, name, version, demo, reach, signed_in, insecure }
        };
        settings.agents.iter().cloned().map(entry).collect()
    }

    /// What the recording knows of the agent, with the interface that a call would use.
    pub fn agent(&self, recording: &RecordingId, at: Option<u32>, address: &str) -> Result<AgentView, Problem> {
        let session = self.session(recording)?;
        let options = self.options_for(address);
        let in_use = session.links.lock().get(address).map(|link| link.interface());
        if options.without_card {
            let interface =
                in_use.or_else(|| Some(routing::choose(&self.reference(address).ok()?, None).ok()?.interface()));
            return Ok(AgentView { card: None, interface, attempts: Vec::new(), problem: None });
        }
        let view = session.view(at, |moment| moment.agent(address));
        let interface = in_use.or_else(|| choose_interface(&view.card.as_ref()?.card, &options).cloned());
        Ok(AgentView { interface, ..view })
    }

    pub async fn forget_agent(&self, address: &str) -> Result<(), Problem> {
        self.sign_out(address).await?;
        self.known_agents.lock().remove(address);
        self.library.change_settings(|settings| settings.agents.retain(|agent| agent.address != address))?;
        self.library_changed();
        Ok(())
    }

    pub fn options_for(&self, address: &str) -> AgentOptions {
        let chosen = self.known_agents.lock().get(address).and_then(|known| known.options.clone());
        let saved =
            || self.saved_agents().into_iter().find(|agent| agent.address == address).map(|agent| agent.options);
        chosen.or_else(saved).unwrap_or_default()
    }

    pub(super) fn reference(&self, address: &str) -> Result<Reference, Problem> {
        let credentials = self.known_agents.lock().get(address).map(|known| {
            let mut credentials =
                known.signed_in.as_ref().map(|signed_in| signed_in.credentials.clone()).unwrap_or_default();
            credentials.include(known.typed.clone());
            credentials
        });
        Reference::new(address, self.options_for(address), credentials.unwrap_or_default())
    }

    /// Fetches the card into the recording, or into a new one, and saves the agent if it can be called.
    /// `typed` is an address, a card file's path, or a card.
    pub async fn connect(&self, recording: Option<RecordingId>, typed: &str) -> Result<Connected, Problem> {
        let card = typed.trim().trim_start_matches('\u{feff}');
        let (address, credentials) = if card.starts_with('{') {
            (Address::CardFile(self.library.keep_card(card)?), Credentials::default())
        } else {
            Address::parse(typed)?
        };
        let address = self.wake_if_demo(address.name()).await?;
        self.known_agents.lock().entry(address.clone()).or_default().typed.include(credentials);
        // A file from elsewhere may be a colleague's, in which the user's other agents have no place.
        let has_agent = |id| self.session(id).is_ok_and(|session| session.view(None, |now| now.has_agent(&address)));
        let recording = recording.as_ref().filter(|id| !id.is_elsewhere() || has_agent(id)).cloned();
        let recording = recording.map_or_else(|| self.new_recording(), Ok)?;
        let link = self.link_afresh(&self.session(&recording)?, &address).await;
        Ok(Connected { recording, address, problem: link.err() })
    }

    /// Connects again with these options, which are saved if that works.
    pub async fn set_options(
        &self,
        recording: Option<RecordingId>,
        address: &str,
        options: AgentOptions,
    ) -> Result<Connected, Problem> {
        let Reference { place, options, credentials, .. } = Reference::new(address, options, Credentials::default())?;
        let address = place.name();
        // Other options are saved once they work, but verification that is switched back on must stay on.
        if !options.tls.insecure {
            self.library
                .change_settings(|settings| {
                    settings
                        .agents
                        .iter_mut()
                        .filter(|agent| agent.address == address)
                        .for_each(|agent| agent.options.tls.insecure = false)
                })
                .unwrap_or_default();
        }
        {
            let mut agents = self.known_agents.lock();
            let known = agents.entry(address.clone()).or_default();
            known.typed.include(credentials);
            (known.reached, known.options) = (None, Some(options));
        }
        self.sessions.lock().values().for_each(|session| drop(session.links.lock().remove(&address)));
        self.connect(recording, &address).await
    }

    /// Changes how the agent is reached and connects again. It sends no message: that is for the user to do.
    pub async fn apply_fix(
        &self,
        recording: Option<RecordingId>,
        address: &str,
        fix: Fix,
    ) -> Result<Connected, Problem> {
        let mut options = self.options_for(address);
        match fix {
            Fix::Address { address } => return self.connect(recording, &address).await,
            Fix::Endpoint { url } => options.endpoint = Some(url),
            Fix::WithoutCard { binding } => (options.without_card, options.bindings) = (true, vec![binding]),
            Fix::FollowCard => (options.bindings, options.version, options.endpoint) = (Vec::new(), None, None),
            Fix::DoubleBase64 => options.double_base64 = true,
            Fix::Browse { .. } | Fix::SignIn | Fix::Certificates => {}
        }
        self.set_options(recording, address, options).await
    }

    /// Gets the extended card, which the agent's view then shows in place of the public one.
    pub async fn extended_card(&self, recording: &RecordingId, address: &str) -> Result<(), Problem> {
        let session = self.session(recording)?;
        self.link(&session, address).await?.call(&Job::start(&session, None), &Call::ExtendedCard).await?;
        self.library_changed();
        Ok(())
    }

    /// The link that the recording has to the agent, or a new one.
    pub(super) async fn link(&self, session: &Arc<Session>, address: &str) -> Result<Arc<Link>, Problem> {
        let existing = session.links.lock().get(address).cloned();
        match existing {
            Some(link) => Ok(link),
            None => self.link_afresh(session, &self.wake_if_demo(address.into()).await?).await,
        }
    }

    async fn link_afresh(&self, session: &Arc<Session>, address: &str) -> Result<Arc<Link>, Problem> {
        session.links.lock().remove(address);
        self.recall_sign_in(address).await;
        let link = Link::connect(&Job::start(session, None), &self.reference(address)?).await;
        self.known_agents.lock().entry(address.into()).or_default().reached = Some(link.is_ok());
        if let Ok(link) = &link {
            let saved = SavedAgent {
                address: address.into(),
                name: session
                    .view(None, |moment| moment.agent(address).card)
                    .map_or(address.into(), |found| found.card.name),
                version: link.interface().version.map(|version| version.name().into()),
                demo: self.demo.get().is_some_and(|demo| demo.address() == address),
                options: link.reference.options.clone(),
                endpoint: link.interface().url,
            };
            // Settings that cannot be saved are reported at launch, and the agent works all the same.
            let _ = self.library.change_settings(|settings| {
                match settings.agents.iter_mut().find(|other| other.is_same_as(&saved)) {
                    Some(other) => *other = saved,
                    None => settings.agents.push(saved),
                }
            });
        }
        self.library_changed();
        link
    }

    /// Downloads a URL part into the recording.
    pub async fn fetch_url(&self, recording: &RecordingId, url: &str) -> Result<Content, Problem> {
        self.wake_if_demo(crate::web_url(url)?.origin().ascii_serialization()).await?;
        let (session, target) = (self.session(recording)?, crate::web_url(url)?);
        let is_home = |address: &String| url::Url::parse(address).is_ok_and(|home| is_same_server(&home, &target));
        let link = session
            .links
            .lock()
            .values()
            .find(|link| is_same_server(&link.route.lock().url, &target))
            .map(|link| link.reference.address());
        let owner = link.or_else(|| {
            session.view(None, |moment| moment.overview().agents).into_iter().map(|agent| agent.address).find(is_home)
        });
        if let Some(owner) = &owner {
            self.recall_sign_in(owner).await;
        }
        let owner = owner.map(|owner| self.reference(&owner)).transpose()?;
        session.download(url, owner.as_ref()).await
    }

    /// `keys` is a URL or a file; without it, they are fetched from where the card says.
    pub async fn verify_card(&self, recording: &RecordingId, address: &str, keys: Option<&str>) -> Result<(), Problem> {
        self.reference(address)?.verify_card(&Job::start(&self.session(recording)?, None), keys).await?;
        self.library_changed();
        Ok(())
    }
}
