//! The model as a Prolog file.

mod read;
mod vocabulary;
mod words;
mod write;
