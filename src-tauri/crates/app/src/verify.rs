//! Brings the keys for a card's signature into the recording, where the fold verifies it.

use lens_protocol::frame::{Purpose, RequestContext};
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::view::{Signature, SignatureStatus};
use lens_protocol::{endpoint, signature};
use url::Url;

use crate::address::{Address, web_url};
use crate::content::fetch;
use crate::disk::read_file;
use crate::jobs::Job;
use crate::reference::Reference;

fn no_keys(cause: impl ToString) -> Problem {
    Problem::new(ProblemKind::Input, "There is no key to verify with")
        .cause(cause)
        .remedy("Give the URL or the file of a JWK set that you trust.")
}

impl Reference {
    /// For the card that the job's recording has. `keys` is a URL or a file; by default, the URL that the card names.
    pub async fn verify_card(&self, job: &Job, keys: Option<&str>) -> Result<Signature, Problem> {
        let card = || {
            job.session
                .view(None, |moment| moment.agent(&self.address()).card)
                .ok_or_else(|| no_keys("The agent has no card."))
        };
        let found = card()?;
        let place = match (keys, &found.signature.key_url) {
            _ if found.signature.status == SignatureStatus::Unsigned => return Ok(found.signature),
            (Some(keys), _) => Address::parse(keys)?.0,
            (None, None) => return Err(no_keys("The signature does not say where its key is.")),
            (None, Some(named)) => {
                let (url, card_url) = (web_url(named)?, Url::parse(&found.url).ok().filter(Url::has_host));
                endpoint::flaw(&url, card_url.as_ref())
                    .map_or(Ok(Address::Web(url.clone())), |flaw| Err(no_keys(flaw.describe(&url))))?
            }
        };
        let context =
            RequestContext { address: Some(self.address()), purpose: Some(Purpose::Keys), ..Default::default() };
        match place {
            Address::Web(url) => drop(fetch(job, url, context, Some((self, self.home()))).await?),
            Address::CardFile(path) => {
                let keys = signature::public_key_set(&read_file(&path)?)
                    .ok_or_else(|| no_keys("The file holds no public key as a JWK."))?;
                job.session.note_file(job, &path, context, keys.into()).await?;
            }
        }
        Ok(card()?.signature)
    }
}
