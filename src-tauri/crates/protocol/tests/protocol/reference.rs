//! Keeps the rule reference in the docs equal to the table.

use lens_protocol::rules::RULES;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../docs/rules.md");
const HEAD: &str = "# Rules

Generated from `src-tauri/crates/protocol/src/rules/table.rs` by `./dev bindings`. [Findings](findings.md) explains the
severities. Sections are those of specification 1.0.1, and in brackets of 0.3.0; a rule without one comes from practice.

| Rule | Severity | Versions | Section | Fault | Remedy |
| --- | --- | --- | --- | --- | --- |
";

#[test]
fn the_reference_lists_every_rule() {
    let row = |rule: &&lens_protocol::rules::Rule| {
        let cells = [
            &format!("`{}`", rule.id),
            rule.severity.name(),
            &rule.versions_label(),
            rule.section,
            rule.title,
            rule.remedy,
        ];
        format!("| {} |\n", cells.join(" | "))
    };
    let page = HEAD.to_owned() + &RULES.iter().map(row).collect::<String>();
    if std::env::var_os("UPDATE_BINDINGS").is_some() {
        std::fs::write(PAGE, &page).unwrap();
    }
    assert!(std::fs::read_to_string(PAGE).unwrap() == page, "docs/rules.md is stale: run ./dev bindings");
}
