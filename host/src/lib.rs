//! The command line of a game compiled by rulec.
