//! What the window has one of, whichever recording is open: the push receiver, and the registry being browsed.

use std::sync::Arc;

use lens_protocol::problem::{Problem, ProblemKind};

use super::Lens;
use crate::push::Receiver;
use crate::registry::Registry;
use crate::types::{ReceiverSettings, ReceiverView, RegistrySummary};

impl Lens {
    pub(super) fn receiver(&self) -> Result<Arc<Receiver>, Problem> {
        let mut receiver = self.receiver.lock();
        match &*receiver {
            Some(running) => Ok(running.clone()),
            None => Ok(receiver.insert(Arc::new(Receiver::new(&self.library.settings()?.receiver)?)).clone()),
        }
    }

    pub fn receiver_view(&self) -> Result<ReceiverView, Problem> {
        let listening = self.receiver.lock().as_ref().and_then(|receiver| receiver.address());
        Ok(ReceiverView { settings: self.library.settings()?.receiver, listening })
    }

    /// Stops the receiver; it starts again, with these settings, when it is next needed.
    pub fn set_receiver(&self, settings: ReceiverSettings) -> Result<(), Problem> {
        let receiver = Receiver::new(&settings)?;
        self.library.change_settings(|saved| saved.receiver = settings)?;
        *self.receiver.lock() = Some(Arc::new(receiver));
        Ok(())
    }

    pub async fn open_registry(&self, location: &str) -> Result<RegistrySummary, Problem> {
        let registry = Registry::open(location).await?;
        Ok(self.registry.lock().insert(Arc::new(registry)).summary())
    }

    pub fn registry(&self) -> Result<Arc<Registry>, Problem> {
        self.registry.lock().clone().ok_or_else(|| Problem::new(ProblemKind::Input, "No registry is open"))
    }
}
