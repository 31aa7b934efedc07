//! Runs the inputs that `./dev fuzz` starts from. It adds to them any input that it finds a fault with.

mod exercise;

#[test]
fn no_kept_input_panics() {
    let inputs: Vec<_> =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/any_input/inputs")).unwrap().collect();
    assert!(!inputs.is_empty());
    inputs.into_iter().for_each(|entry| exercise::exercise(&std::fs::read(entry.unwrap().path()).unwrap()));
}
