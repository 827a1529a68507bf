//! A mask tree, which must read the same once it is printed.

#![no_main]

use libfuzzer_sys::fuzz_target;
use mask_tree_ga::Tree;
use search_core::input::Source;

fuzz_target!(|bytes: &[u8]| {
    if let Some([source]) = fuzz::sources(bytes)
        && let Some(tree) = fuzz::accepted(Tree::parse(&source))
    {
        assert_eq!(
            Tree::parse(&Source::new("printed", &tree.to_string())).unwrap(),
            tree
        );
        assert!(tree.optimised().nodes() <= tree.nodes());
        tree.to_svg();
    }
});
