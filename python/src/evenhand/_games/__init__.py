"""Games that are given by a rules file: their odds, their best play and their stories."""
