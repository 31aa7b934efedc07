//! One SQLite file of frames, to which several processes can append. `docs/recording-format.md` describes it.

use std::path::Path;
use std::time::{Duration, Instant};

use lens_protocol::frame::Frame;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, TransactionBehavior};

use crate::Error;
use crate::presence::{self, Presence};
use crate::rows::{INSERT_FRAME, INSERT_SOURCE, SELECT_FRAMES, frame_of, store};

pub const EXTENSION: &str = "a2alens";
pub const FORMAT_VERSION: u32 = 1;
/// "A2AL".
const APPLICATION_ID: u32 = 0x4132_414C;
/// How long to wait for another process that is writing to the same file.
const LOCK_WAIT: Duration = Duration::from_secs(30);

/// How often cancellable work asks whether to go on: about every hundred frames.
const INSTRUCTIONS_PER_CHECK: i32 = 1000;

const SCHEMA: &str = "
    CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
    CREATE TABLE sources (id INTEGER PRIMARY KEY, uid TEXT NOT NULL UNIQUE, kind TEXT NOT NULL) STRICT;
    CREATE TABLE notes (position INTEGER PRIMARY KEY, text TEXT NOT NULL) STRICT;
    CREATE TABLE frames (
        position INTEGER PRIMARY KEY,
        source INTEGER NOT NULL,
        number INTEGER NOT NULL,
        exchange INTEGER NOT NULL,
        time INTEGER NOT NULL,
        kind TEXT NOT NULL,
        head TEXT,
        masks TEXT,
        bytes BLOB NOT NULL
    ) STRICT;";

#[derive(Debug)]
pub struct Recording {
    pub(crate) connection: Connection,
    presence: Option<Presence>,
    /// This process as a source, and how many frames it has written. Until its first, the file is left untouched.
    writing: Option<(u32, u32)>,
}

impl Recording {
    pub fn in_memory() -> Result<Self, Error> {
        Self::checked(Connection::open_in_memory()?, true)
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        // SQLite says only that it "cannot open"; this says why. The file must not be opened to find out: closing any
        // descriptor of it drops the locks that SQLite holds on it elsewhere in this process.
        std::fs::metadata(path)?;
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        Self::checked(Connection::open_with_flags(std::path::absolute(path)?, flags)?, false)
    }

    pub fn open_or_create(path: &Path) -> Result<Self, Error> {
        let mut options = std::fs::OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        if let Err(error) = options.write(true).create_new(true).open(path)
            && error.kind() != std::io::ErrorKind::AlreadyExists
        {
            return Err(error.into());
        }
        Self::checked(Connection::open(std::path::absolute(path)?)?, true)
    }

    fn checked(mut connection: Connection, may_create: bool) -> Result<Self, Error> {
        connection.busy_timeout(LOCK_WAIT)?;
        // The file may be a stranger's, and these would run its SQL.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
        connection.execute_batch("PRAGMA trusted_schema = OFF; PRAGMA synchronous = NORMAL")?;
        let is_empty = |connection: &Connection| {
            connection.query_row("SELECT count(*) = 0 FROM sqlite_schema", [], |row| row.get(0))
        };
        if may_create && is_empty(&connection)? {
            connection.pragma_update(None, "page_size", 16384)?;
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            // Another process may have got there first.
            if is_empty(&transaction)? {
                transaction.execute_batch(SCHEMA)?;
                transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
                transaction.pragma_update(None, "user_version", FORMAT_VERSION)?;
            }
            transaction.commit()?;
        }
        let pragma =
            |name| connection.pragma_query_value(None, name, |row| row.get::<_, i64>(0).map(|value| value as u32));
        match (pragma("application_id")?, pragma("user_version")?) {
            (APPLICATION_ID, FORMAT_VERSION) => Ok(Self { connection, presence: None, writing: None }),
            (APPLICATION_ID, newer) if newer > FORMAT_VERSION => Err(Error::TooNew(newer)),
            _ => Err(Error::Foreign),
        }
    }

    fn start_writing(&mut self) -> Result<(u32, u32), Error> {
        // Changing the journal mode does not wait for other processes' locks as other statements do.
        let began = Instant::now();
        while let Err(error) = self.connection.pragma_update(None, "journal_mode", "WAL") {
            if error.sqlite_error_code() != Some(ErrorCode::DatabaseBusy) || began.elapsed() > LOCK_WAIT {
                return Err(error.into());
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        let uid = uuid::Uuid::new_v4().to_string();
        let source = self.connection.query_row(INSERT_SOURCE, [&uid, "client"], |row| row.get(0))?;
        self.presence = self.path().map(|path| Presence::announce(path, source)).transpose()?;
        Ok((source, 0))
    }

    /// Stores the frames in one transaction, and fills in their source and positions.
    pub fn append(&mut self, frames: &mut [Frame]) -> Result<(), Error> {
        let (source, mut number) = match self.writing {
            Some(writing) => writing,
            None => self.start_writing()?,
        };
        self.writing = Some((source, number));
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut insert = transaction.prepare_cached(INSERT_FRAME)?;
        for frame in frames {
            (frame.source, number) = (source, number + 1);
            frame.position = store(&mut insert, frame, number)?;
        }
        drop(insert);
        transaction.commit()?;
        self.writing = Some((source, number));
        Ok(())
    }

    /// Hands over the frames from `first` to `last`, or to the end if that is sooner.
    pub fn read(&self, first: u32, last: u32, mut each: impl FnMut(Frame)) -> Result<(), Error> {
        let mut select = self.connection.prepare_cached(SELECT_FRAMES)?;
        let mut rows = select.query([first, last])?;
        let mut expected = first;
        while let Some(row) = rows.next()? {
            let frame = frame_of(row)?;
            if frame.position != expected {
                return Err(Error::Damaged(format!("frame {expected} is missing")));
            }
            expected += 1;
            each(frame);
        }
        Ok(())
    }

    pub fn frame(&self, position: u32) -> Result<Option<Frame>, Error> {
        let mut found = None;
        self.read(position, position, |frame| found = Some(frame))?;
        Ok(found)
    }

    /// Its position, and its time in microseconds since 1970.
    pub fn last_frame(&self) -> Result<Option<(u32, i64)>, Error> {
        let mut select =
            self.connection.prepare_cached("SELECT position, time FROM frames ORDER BY position DESC LIMIT 1")?;
        Ok(select.query_row([], |row| Ok((row.get(0)?, row.get(1)?))).optional()?)
    }

    /// Whether the process that wrote as this source is still running.
    pub fn is_running(&self, source: u32) -> bool {
        self.path().is_some_and(|path| presence::is_running(path, source))
    }

    pub fn has_running_source(&self) -> bool {
        let count = self.connection.query_row("SELECT count(*) FROM sources", [], |row| row.get(0)).unwrap_or_default();
        (1..=count).any(|source| self.is_running(source))
    }

    fn path(&self) -> Option<&Path> {
        self.connection.path().filter(|path| !path.is_empty()).map(Path::new)
    }

    /// Whatever `work` reads or writes fails as [`Error::Cancelled`] soon after `is_cancelled` says so.
    pub fn cancellable<T>(
        &mut self,
        is_cancelled: impl FnMut() -> bool + Send + 'static,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.connection.progress_handler(INSTRUCTIONS_PER_CHECK, Some(is_cancelled))?;
        let done = work(self);
        self.connection.progress_handler(0, None::<fn() -> bool>)?;
        done
    }

    /// Writes all of it to an empty file.
    pub fn copy_into(&self, path: &Path) -> Result<(), Error> {
        self.connection.execute("VACUUM INTO ?", [std::path::absolute(path)?.to_string_lossy()])?;
        Ok(())
    }

    /// Leaves WAL mode, so that the one file is the whole recording and opens in a read-only folder too.
    pub fn finish(&mut self) {
        self.presence = None;
        if self.writing.is_some() {
            // This fails while another process has the file open. Nothing is lost: the last to close it checkpoints.
            let _ = self.connection.busy_timeout(Duration::ZERO);
            let _ = self.connection.pragma_update(None, "journal_mode", "DELETE");
        }
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        self.finish();
    }
}
