//! The commands on games with chance, shots and clocks.
