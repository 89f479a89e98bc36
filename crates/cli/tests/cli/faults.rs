//! Output files when things go wrong: nothing is lost, and nothing is left behind.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::Duration;

use crate::common::{Run, make24};
use tempfile::TempDir;

const SMALL: &str = "make24 table --values 3,8 --format jsonl";

/// A folder that holds one file, `out`, with the text `old`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("out"), "old").unwrap();
        Self(folder)
    }

    fn shell(&self, script: &str) -> Run {
        crate::common::shell(self.0.path(), script)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn names(&self) -> String {
        self.shell("echo $(ls -A)").stdout.trim_end().to_owned()
    }

    #[track_caller]
    fn assert_untouched(&self) {
        assert_eq!((&*self.names(), &*self.read("out")), ("out", "old"));
    }
}

#[test]
fn a_file_is_replaced_whole_and_keeps_its_permissions() {
    let folder = Folder::new();
    let script = format!("chmod 640 out; umask 022; {SMALL} -o out && {SMALL} -o new");
    assert_eq!(folder.shell(&script).exits(0).stdout, "");
    assert_eq!(folder.read("out"), folder.shell(SMALL).stdout);
    assert_eq!(folder.names(), "new out");
    let mode =
        |name| fs::metadata(folder.0.path().join(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode("out"), mode("new")), (0o640, 0o644));
}

#[test]
fn the_extension_picks_the_format_unless_a_flag_does() {
    let folder = Folder::new();
    for (flags, name, start) in [
        ("", "a.CSV", "cards,"),
        ("", "a.jsonl", "{\"cards\""),
        ("", "a.txt", "{\"format\""),
        ("--json", "b.txt", "{\"format\""),
        ("--format csv", "b.dat", "cards,"),
    ] {
        folder.shell(&format!("make24 table --values 6 {flags} --output {name}")).exits(0);
        assert!(folder.read(name).starts_with(start), "{flags} {name}");
    }
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let folder = Folder::new();
    for words in [
        "table --json -o b.csv",
        "table --format csv -o b.json",
        "table -o b.pdf",
        "table --summary -o b.csv",
        "generate -o b.PDF",
        "generate --format verl -o b.csv",
        "generate --format html -o b.pdf",
        "solve --input - -o b.xlsx",
        "solve 4 6 --tree svg -o b.png",
        "check 4 6 -a 24 -o b.json",
    ] {
        folder.shell(&format!("make24 {words}")).refuses("but the output is");
    }
    folder.shell("test -z \"$(ls b.* 2>/dev/null)\"").exits(0);
}

#[test]
fn an_input_with_nothing_to_answer_leaves_the_old_file() {
    let folder = Folder::new();
    folder.shell("echo old > kept.jsonl").exits(0);
    for (input, cause) in [("", "no hands"), ("a poem", "line 1")] {
        for words in ["solve", "check --summary"] {
            folder
                .shell(&format!("printf '{input}' | make24 {words} -i - -o kept.jsonl"))
                .refuses(cause);
            assert_eq!(folder.read("kept.jsonl"), "old\n");
        }
    }
}

#[test]
fn a_closed_pipe_does_not_change_a_verdict() {
    for (words, status) in
        [("check 4 6 -a 4+6", 1), ("check 4 6 -a 4*6", 0), ("1 1", 1), ("hint 1 1", 1)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = crate::common::command(words).stdout(writer).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{words}");
    }
}

#[test]
fn a_full_disk_leaves_the_old_file() {
    let folder = Folder::new();
    // Past the limit on file size, a write fails in mid-file as it does on a full disk.
    let full = "trap '' XFSZ; ulimit -f 64;";
    folder
        .shell(&format!("{full} make24 table -o out"))
        .refuses("cannot write out: File too large");
    folder
        .shell(&format!("{full} seq 99999 | make24 solve -i - -o out"))
        .refuses("cannot write out");
    folder.assert_untouched();
    make24("table --output /dev/full").refuses("No space left");
    folder.shell("make24 3 3 8 8 > /dev/full").refuses("standard output: No space left");
}

#[test]
fn an_unwritable_path_is_refused_before_any_work() {
    let folder = Folder::new();
    for path in ["missing/table.json", "out/table.json", ".", "missing/", "/proc/version/x"] {
        let run = folder.shell(&format!("make24 table --size 12 --unordered --all -o {path}"));
        run.refuses(&format!("cannot write {path}"));
    }
    folder.assert_untouched();
}

#[test]
fn a_command_without_a_result_leaves_the_old_file() {
    let folder = Folder::new();
    folder.shell("make24 table --size 21 -o out").exits(2);
    folder.shell("make24 solve -i missing -o out").exits(2);
    folder.shell("echo a,target | make24 solve -i - -o out").exits(2);
    folder.shell("make24 1 1 --tree svg -o out").exits(1);
    folder.shell("make24 reach $(seq 12) --timeout 0.01 -o out").exits(3);
    folder.assert_untouched();
}

#[test]
fn a_signal_in_mid_write_leaves_the_old_file() {
    // A script's background job ignores Ctrl-C, and so do its children.
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    let ignored = u64::from_str_radix(ignored.trim(), 16).unwrap();
    for signal in [2, 15, 9].into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0) {
        let folder = Folder::new();
        let mut command = crate::common::command("table --size 12 --unordered --output out");
        let mut child = command.current_dir(folder.0.path()).stdin(Stdio::null()).spawn().unwrap();
        let has_written = || {
            let open = fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten();
            let mut in_folder = open.map(|entry| entry.path()).filter(|path| {
                fs::read_link(path).is_ok_and(|target| target.starts_with(folder.0.path()))
            });
            in_folder.any(|path| fs::metadata(path).is_ok_and(|it| it.len() > 1000))
        };
        while !has_written() {
            std::thread::sleep(Duration::from_millis(2));
        }
        folder.shell(&format!("kill -{signal} {}", child.id())).exits(0);
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        folder.assert_untouched();
    }
}

#[test]
fn the_input_is_never_overwritten() {
    let folder = Folder::new();
    for script in [
        "make24 solve -i out -o out",
        "make24 solve -i out -o ./out",
        "make24 solve -i - -o out < out",
        "make24 solve -i out >> out",
        "ln -s out link; make24 solve -i out -o link; status=$?; rm link; exit $status",
    ] {
        folder.shell(script).refuses("same file");
        folder.assert_untouched();
    }
    folder.shell("make24 solve -i /dev/null -o /dev/null").exits(0);
}

#[test]
fn a_symbolic_link_stays_a_link() {
    let folder = Folder::new();
    let links = "mkdir sub; ln -s ../out sub/link; ln -s new dangling; ln -s loop loop";
    folder.shell(&format!("{links}; {SMALL} -o sub/link && {SMALL} -o dangling")).exits(0);
    folder.shell("test -L sub/link && test -L dangling").exits(0);
    let table = folder.shell(SMALL).stdout;
    assert_eq!((folder.read("out"), folder.read("new")), (table.clone(), table));
    folder.shell(&format!("{SMALL} -o loop")).refuses("symbolic links");
}

#[test]
fn streams_are_written_in_place() {
    let folder = Folder::new();
    let table = folder.shell(SMALL).stdout;
    for script in [
        format!("{SMALL} -o /dev/stdout"),
        format!("{SMALL} -o -"),
        format!("{SMALL} -o /dev/fd/3 3>&1 >/dev/null"),
        format!("mkfifo pipe; cat pipe & {SMALL} -o pipe; wait; test -p pipe"),
    ] {
        assert_eq!(folder.shell(&script).exits(0).stdout, table, "{script}");
    }
    folder.shell(&format!("{{ {SMALL} -o /dev/stdout; echo end; }} >> out")).exits(0);
    assert_eq!(folder.read("out"), format!("old{table}end\n"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    for command in [
        "make24 table --size 7",
        "make24 table --size 7 --output /dev/stdout",
        "yes 3 3 8 8 2>/dev/null | make24 solve --input -",
        "make24 reach 2 3 5 7 11 13",
    ] {
        let run = folder.shell(&format!("{{ {command}; echo $? >&2; }} | head -c 1"));
        assert_eq!(run.stderr, "0\n", "{command}");
    }
}

#[test]
fn endless_input_streams_in_bounded_memory() {
    let folder = Folder::new();
    // Each of the two inputs is twice the memory that the process may have.
    let solve = "(ulimit -d 50000; make24 solve -i - --threads 1)";
    let rows = format!("yes '4 6{}' | head -n 100000", " ".repeat(1000));
    assert_eq!(folder.shell(&format!("{rows} | {solve} | grep -c true")).stdout, "100000\n");
    let line = "{ head -c 100000000 /dev/zero | tr '\\0' 7; printf '\\n4 6\\n'; }";
    let rows = folder.shell(&format!("{line} | {solve}")).exits(2).rows();
    assert_eq!((rows[0]["line"].as_u64(), rows[1]["solvable"].as_bool()), (Some(1), Some(true)));
}
