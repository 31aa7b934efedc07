//! Being told to stop, and passing that on to a program that is being run.

pub use system::{Relay, interruption};

#[cfg(unix)]
mod system {
    use std::os::unix::process::ExitStatusExt;
    use std::process::ExitCode;

    use rustix::process::{Pid, Signal, kill_process};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
    use signal_hook::iterator::SignalsInfo;
    use signal_hook::iterator::exfiltrator::WithOrigin;
    use tokio::process::Child;
    use tokio::signal::unix::{SignalKind, signal};

    /// Resolves on SIGINT or SIGTERM, counting from this call.
    pub fn interruption() -> impl Future<Output = ()> {
        let [mut interrupt, mut terminate] =
            [SignalKind::interrupt(), SignalKind::terminate()].map(|kind| signal(kind).expect("these can be caught"));
        async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
        }
    }

    pub struct Relay(SignalsInfo<WithOrigin>);

    impl Relay {
        pub fn start() -> Self {
            Self(SignalsInfo::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2]).expect("these can be caught"))
        }

        /// A program that a signal has ended gives 128 and its number, as in a shell.
        pub async fn until_exit(mut self, child: &mut Child) -> ExitCode {
            let (pid, handle) = (child.id().and_then(|pid| Pid::from_raw(pid as i32)), self.0.handle());
            std::thread::spawn(move || {
                // What the terminal sends, such as Ctrl+C, has reached the program already.
                let sent = self.0.forever().filter(|origin| origin.process.is_some());
                for (pid, signal) in sent.filter_map(|origin| pid.zip(Signal::from_named_raw(origin.signal))) {
                    // The program may have ended just now.
                    let _ = kill_process(pid, signal);
                }
            });
            let status = child.wait().await.ok();
            handle.close();
            let code = status.and_then(|status| status.code().or(status.signal().map(|number| 128 + number)));
            (code.unwrap_or(1) as u8).into()
        }
    }
}

#[cfg(not(unix))]
mod system {
    use std::process::ExitCode;

    pub async fn interruption() {
        tokio::signal::ctrl_c().await.expect("Ctrl+C can be caught");
    }

    pub struct Relay;

    impl Relay {
        /// The console sends Ctrl+C to the program too, so here it only has to be outlived.
        pub fn start() -> Self {
            tokio::spawn(interruption());
            Self
        }

        pub async fn until_exit(self, child: &mut tokio::process::Child) -> ExitCode {
            (child.wait().await.ok().and_then(|status| status.code()).unwrap_or(1) as u8).into()
        }
    }
}
