//! Work that the user may cancel. It asks between its steps, and always before it leaves a file behind.

use lens_protocol::problem::{Problem, ProblemKind};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

#[derive(Default)]
pub struct LongWork(Mutex<CancellationToken>);

pub struct Permit(CancellationToken);

impl LongWork {
    pub fn begin(&self) -> Permit {
        Permit(self.0.lock().clone())
    }

    /// Cancels all that has begun, and nothing that begins later.
    pub fn cancel(&self) {
        std::mem::take(&mut *self.0.lock()).cancel();
    }
}

impl Permit {
    pub fn check(&self) -> Result<(), Problem> {
        if self.0.is_cancelled() { Err(Problem::new(ProblemKind::Input, "Cancelled")) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use lens_protocol::view::Window;

    use crate::{Folders, Lens};

    #[test]
    fn a_cancelled_export_leaves_no_file_and_the_next_one_is_written() {
        let home = tempfile::tempdir().unwrap();
        let lens = Lens::new(Folders { settings: home.path().into(), recordings: home.path().join("recordings") });
        let (events, out) = (home.path().join("events.jsonl"), home.path().join("out.har"));
        std::fs::write(&events, r#"{"task":{"id":"t","contextId":"c","status":{"state":"TASK_STATE_COMPLETED"}}}"#)
            .unwrap();
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let _inside = runtime.enter();
        let id = lens.open_file(&events).unwrap().recording;

        let cancelled = lens.export(&id, &out, |session| session.har().inspect(|_| lens.long_work().cancel()));
        assert_eq!(cancelled.unwrap_err().title, "Cancelled");
        assert!(!out.exists());

        lens.export(&id, &out, crate::Session::har).unwrap();
        assert!(out.exists());
        assert_eq!(lens.recordings("events", Window { first: Some(0), count: 9 }).unwrap().total, 1);
    }
}
