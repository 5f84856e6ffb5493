//! What the command and the page need of piles, and other users do not.
