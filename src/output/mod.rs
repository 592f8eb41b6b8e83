//! Results as Arrow tables, and tables as files and text.

mod checkpoint;
pub(crate) mod column;
mod course;
mod fights;
mod file;
mod folder;
mod grid;
mod incidents;
mod keys;
mod measures;
mod moves;
mod notes;
mod page;
mod stored;
mod table;
pub mod terminal;
mod text;
mod trace;

pub(crate) use course::course;
pub(crate) use fights::{events, fighters, fights, result_name};
pub use file::TableFormat;
pub(crate) use folder::{Folder, Layout, unwritten};
pub use grid::write_grid;
pub use incidents::incident_log;
pub(crate) use incidents::incidents;
pub(crate) use keys::Names;
pub(crate) use measures::mechanisms;
pub use measures::{Formula, Measure, measures};
pub(crate) use moves::{effects, moves};
pub use notes::notes;
pub(crate) use page::put_page;
pub(crate) use stored::{Stored, damaged};
pub use table::Table;
pub(crate) use table::{Cell, Columns, beside, flagged};
pub use text::{Rows, write_csv, write_json};
pub(crate) use trace::{blows, locks, timeline};
