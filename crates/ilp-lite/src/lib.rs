//! Inductive logic programming that needs no Prolog installed.
