//! Readable m,n,k game strategies, evolved as mask trees.
