//! What we rely on in each library and format.

mod completions;
mod workbooks;
