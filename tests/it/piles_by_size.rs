//! Rules whose moves depend on the pile or on the last move.
