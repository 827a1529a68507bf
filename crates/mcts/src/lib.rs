//! Monte Carlo tree search on any search-core game.
