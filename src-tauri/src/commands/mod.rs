//! The window's commands: each hands its arguments to an action or a query of the app.

pub mod agents;
pub mod calls;
pub mod captures;
pub mod debugging;
pub mod files;
pub mod flow;
pub mod replay;
pub mod sign_in;
pub mod views;

type Lens<'a> = tauri::State<'a, lens_app::Lens>;
type Outcome<T> = Result<T, lens_protocol::problem::Problem>;
