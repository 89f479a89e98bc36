//! Runs every `console` example in the READMEs and in docs/, and compares what it prints.
#![cfg(unix)]

use std::fs;
use std::path::Path;

#[test]
fn console_examples_print_what_the_docs_show() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let root = package.join("../..");
    let mut pages = vec![package.join("README.md")];
    for folder in [root.clone(), root.join("docs")] {
        let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        pages.extend(files.filter(|path| path.extension().is_some_and(|it| it == "md")));
    }

    let (mut count, mut stale) = (0, String::new());
    for page in pages {
        // The examples of a page share a folder, so one may read what another wrote.
        let folder = tempfile::tempdir().unwrap();
        for (command, shown) in examples(&fs::read_to_string(&page).unwrap()) {
            let printed =
                crate::common::shell(folder.path(), &format!("exec 2>&1\n{command}")).stdout;
            count += 1;
            if printed.trim_end() != shown.trim_end() {
                let page = page.display();
                stale += &format!("\n{page}: $ {command}\n- shows:\n{shown}- prints:\n{printed}");
            }
        }
    }
    assert!(count > 20, "only {count} examples were found");
    assert!(stale.is_empty(), "{stale}");
}

/// Each command with the output under it. A command goes on after a line that ends in `\`.
fn examples(page: &str) -> Vec<(String, String)> {
    let (mut examples, mut in_block) = (Vec::<(String, String)>::new(), false);
    for line in page.lines() {
        if line.starts_with("```") {
            in_block = line == "```console";
        } else if in_block {
            match (line.strip_prefix("$ "), examples.last_mut()) {
                (Some(command), _) => examples.push((command.to_owned(), String::new())),
                (None, Some((command, _))) if command.ends_with('\\') => {
                    command.extend(["\n", line])
                }
                (None, last) => last.expect("a block starts with `$ `").1.extend([line, "\n"]),
            }
        }
    }
    // Cargo cannot run inside its own test run. The install checks cover those commands.
    examples.retain(|(command, _)| !command.starts_with("cargo "));
    examples
}
