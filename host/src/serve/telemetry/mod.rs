//! What the server tells its operator.

pub mod log;
pub mod metrics;
