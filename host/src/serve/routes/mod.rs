//! What the server answers over HTTP.

pub mod api;
pub mod module;
pub mod page;
pub mod public;
