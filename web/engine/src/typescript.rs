//! The types of the protocol, for the page.
