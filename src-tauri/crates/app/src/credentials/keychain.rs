//! The system's keychain, which is the only place where a secret is kept. Every call here can block.

use keyring::{Entry, Error};
use lens_protocol::view::SignInMethod;
use serde::{Deserialize, Serialize};

const SERVICE: &str = "A2A Lens";

/// What is kept for one agent. An access token is fetched again instead.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Kept {
    pub methods: Vec<SignInMethod>,
    pub refresh_token: Option<String>,
}

/// The library's own words can quote the secret that it could not store, so they are not passed on.
fn why(error: Error) -> String {
    match error {
        Error::NoDefaultStore => "This system has no keychain.",
        Error::TooLong(..) => "It is too long for the keychain.",
        _ => "The keychain is locked, or did not answer.",
    }
    .into()
}

/// Why there is none, if there is none.
pub fn absence() -> Option<String> {
    Entry::store_status().is_err().then(|| why(Error::NoDefaultStore))
}

pub fn read(address: &str) -> Result<Kept, String> {
    let json = Entry::new(SERVICE, address).and_then(|entry| entry.get_password()).map_err(why)?;
    serde_json::from_str(&json).map_err(|_| "The keychain's entry could not be read.".into())
}

pub fn write(address: &str, kept: &Kept) -> Result<(), String> {
    let json = serde_json::to_string(kept).expect("it is plain data");
    Entry::new(SERVICE, address).and_then(|entry| entry.set_password(&json)).map_err(why)
}

pub fn remove(address: &str) -> Result<(), String> {
    match Entry::new(SERVICE, address).and_then(|entry| entry.delete_credential()) {
        Ok(()) | Err(Error::NoEntry) => Ok(()),
        Err(error) => Err(why(error)),
    }
}
