//! An agent as the user named it, before anything is known of it.

use std::sync::Arc;

use lens_client::{Exchange, Transport};
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::{Card, CardView};
use url::Url;

use crate::address::Address;
use crate::credentials::{self, Credentials};
use crate::discovery::find_card;
use crate::jobs::Job;
use crate::types::AgentOptions;

#[derive(Clone)]
pub struct Reference {
    pub(crate) place: Address,
    pub(crate) options: AgentOptions,
    pub(crate) credentials: Credentials,
    pub(crate) transport: Arc<Transport>,
}

impl Reference {
    pub fn new(typed: &str, mut options: AgentOptions, mut credentials: Credentials) -> Result<Self, Problem> {
        let (place, typed_credentials) = Address::parse(typed)?;
        credentials.include(typed_credentials);
        if let Some(endpoint) = &mut options.endpoint {
            let (url, typed_credentials) = Address::parse_url(endpoint)?;
            credentials.include(typed_credentials);
            *endpoint = url.into();
        }
        if let Some(uri) =
            options.extensions.iter().find(|uri| !uri.bytes().all(|byte| byte.is_ascii_graphic() && byte != b','))
        {
            return Err(Problem::new(ProblemKind::Input, "That is not an extension's URI")
                .cause(format!("“{uri}” has a space, a comma or a character beyond ASCII."))
                .remedy("Copy the URI from the agent's card."));
        }
        Ok(Self { transport: credentials::transport(&options.tls)?, place, options, credentials })
    }

    /// Where the user said that the agent is. For a card file, nowhere that any other URL is near.
    pub fn home(&self) -> Url {
        let endpoint = self.options.endpoint.as_deref().and_then(|endpoint| Url::parse(endpoint).ok());
        match &self.place {
            Address::Web(url) => url.clone(),
            Address::CardFile(_) => endpoint.unwrap_or_else(|| Url::parse("file:///").expect("it is a URL")),
        }
    }

    /// Gives the exchange the agent's TLS settings and the user's credentials.
    pub(crate) async fn authorize(
        &self,
        job: &Job,
        exchange: &mut Exchange,
        card: Option<&Card>,
    ) -> Result<(), Problem> {
        exchange.transport = self.transport.clone();
        self.credentials.apply(job, exchange, card).await
    }

    /// The same, if the exchange is with the server at `home`; any other gets nothing of the user's.
    pub(crate) async fn authorize_at(&self, home: &Url, job: &Job, exchange: &mut Exchange) -> Result<(), Problem> {
        if credentials::is_same_server(home, &exchange.request.url) {
            return self.authorize(job, exchange, None).await;
        }
        exchange.transport = self.transport.for_others();
        Ok(())
    }

    /// The address in its usual form, without credentials.
    pub fn address(&self) -> String {
        self.place.name()
    }

    /// Reads the card into the job's recording, whether or not the agent can be called.
    pub async fn read_card(&self, job: &Job) -> Result<CardView, Problem> {
        find_card(job, self).await?;
        Ok(job.session.view(None, |moment| moment.agent(&self.address()).card).expect("the card was found"))
    }
}
