//! `--max-memory` is kept to.
