//! The manual's examples that no doc test can run.

/// The benchmark itself is run as a test, so the recipe only has to match it.
#[test]
fn the_recipe_for_adding_an_engine_is_code_from_the_benchmark() {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let (_, rest) = include_str!("../../docs/performance.md").split_once("```rust").unwrap();
    let (recipe, _) = rest.split_once("```").unwrap();
    assert!(recipe.contains("contest.enter"));
    assert!(words(include_str!("../../benches/lookup/main.rs")).contains(&words(recipe)));
}
