//! An agent as the user named it, before anything is known of it.

use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::CardView;

use crate::address::Address;
use crate::credentials::Credentials;
use crate::discovery::find_card;
use crate::jobs::Job;
use crate::types::AgentOptions;

#[derive(Clone)]
pub struct Reference {
    pub(crate) place: Address,
    pub(crate) options: AgentOptions,
    pub(crate) credentials: Credentials,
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
        Ok(Self { place, options, credentials })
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
