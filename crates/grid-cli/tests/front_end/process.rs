//! The front end as a real process: signals, pipes, permissions and terminals.

use std::process::Command;

/// Root is exempt from permissions and limits, so tests drop its privileges.
const NOT_ROOT: &str = "$([ $UID = 0 ] && echo setpriv --reuid 65534 --regid 65534 --clear-groups)";

/// Runs a shell script in a temporary directory, where `life` is the program and `in.cells` an input.
#[track_caller]
fn assert_script(script: &str, exit: i32, expected: &str) {
    let directory = tempfile::tempdir().unwrap();
    let script =
        format!("life() {{ \"$0\" \"$@\"; }}; echo OOO > in.cells; set -o pipefail; {script}");
    // A test that runs in a background job inherits an ignored SIGINT.
    let run = Command::new("env")
        .args(["--default-signal", "bash", "-c", &script, env!("CARGO_BIN_EXE_life")])
        .env("NO_COLOR", "1")
        .current_dir(&directory)
        .output()
        .unwrap();
    let output = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
    assert_eq!(run.status.code(), Some(exit), "{output}");
    assert!(if exit == 0 { output == expected } else { output.contains(expected) }, "{output}");
    assert!(!output.contains(|symbol: char| symbol.is_control() && symbol != '\n'), "{output:?}");
}

#[test]
fn standard_input_is_read() {
    assert_script("life < in.cells; cat in.cells | life -", 0, "3\n3\n");
    assert_script(
        "life in.cells --counts | life in.cells --check - | grep -c 'one is right'",
        0,
        "1\n",
    );
    assert_script("echo Ox | life", 2, "<stdin>:1:2:");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_and_keeps_the_file() {
    assert_script(
        "life in.cells --counts --ticks 99999 --save out.cells | head -1; cat out.cells",
        0,
        "tick,alive\nO\nO\nO\n",
    );
}

#[test]
fn a_full_disk_is_an_error() {
    for options in ["in.cells", "in.cells --trace", "--help", "--generate"] {
        assert_script(&format!("life {options} > /dev/full"), 2, "cannot write");
    }
    let limited =
        "trap '' XFSZ; echo old > a.gif; ulimit -f 1; life in.cells --save a.gif 2> /dev/null";
    assert_script(
        &format!("({limited}); echo $?; cat a.gif; ls -A"),
        0,
        "2\nold\na.gif\nin.cells\n",
    );
}

#[test]
fn oversized_input_is_refused() {
    assert_script("life < /dev/zero", 2, "256 MiB");
    assert_script(
        "truncate -s 300M big; life big",
        2,
        "big: the input is over the limit of 256 MiB",
    );
}

#[test]
fn any_name_can_be_read_and_shown() {
    assert_script(r"cp in.cells $'\xff'; life $'\xff'", 0, "3\n");
    assert_script(r"life $'\e[2J\n'", 2, r"cannot read \u{1b}[2J\n");
    assert_script(r"life in.cells --ticks $'\a\r'", 2, "invalid value");
    assert_script(r"life in.cells --save $'\e]0;/a.png'", 2, "cannot save");
    assert_script(
        "cp in.cells =1+1; life =1+1 in.cells | tr '\\t' ' '",
        0,
        "3 ./=1+1\n3 in.cells\n",
    );
    assert_script("mkdir directory; life directory", 2, "cannot read directory");
}

#[test]
fn the_input_is_not_overwritten_by_another_name() {
    assert_script(
        "ln -s in.cells link.cells; life in.cells --save link.cells",
        2,
        "it is the input",
    );
    assert_script("life --save in.cells < in.cells", 2, "it is the input");
}

#[test]
fn watching_needs_a_terminal_that_moves_its_cursor() {
    assert_script("life in.cells --watch", 2, "--trace");
    assert_script(
        r#"TERM=dumb script -qec "'$0' in.cells --watch" /dev/null | tr -d '\r'"#,
        2,
        "--trace",
    );
}

#[test]
fn watch_survives_ignored_signal() {
    let watch = "trap '' HUP; (sleep 0.2; kill -HUP \\$\\$) & exec '$0' in.cells --watch --ticks 5";
    assert_script(
        &format!(r#"TERM=xterm script -qec "{watch}" /dev/null | grep -c 'Tick 5'"#),
        0,
        "1\n",
    );
}

#[test]
fn a_closed_pipe_changes_no_verdict() {
    let closed = "exec 3> >(true); wait $!";
    assert_script(&format!(r"{closed}; echo 21 | life in.cells --check - >&3"), 1, "");
}

#[test]
fn an_interrupted_save_leaves_nothing_behind() {
    for (signal, code) in [("INT", 130), ("TERM", 143), ("KILL", 137)] {
        // Job control keeps the shell from making its child ignore Ctrl-C.
        let script = format!(
            r#"set -m; "$0" in.cells --ticks 9999 --save a.gif & set +m
            until find -L /proc/$!/fd -type f -size +8k 2> /dev/null | grep -q .; do kill -0 $! || exit; done
            kill -{signal} $!; wait $!; echo $?; ls -A"#
        );
        assert_script(&format!("({script}) 2> /dev/null"), 0, &format!("{code}\nin.cells\n"));
    }
}

#[test]
fn an_interrupted_test_leaves_no_file_and_no_process() {
    let script = r#"mkdir tmp; set -m
        TMPDIR=tmp "$0" --test sh -c 'sleep 600 & echo $! > pid; wait' & set +m
        until [ -s pid ]; do kill -0 $! || exit; done
        kill -INT $!; wait $!; echo $?; ls -A tmp
        timeout 10 sh -c 'while grep -qs "State:.[RS]" /proc/$(cat pid)/status; do :; done'"#;
    assert_script(&format!("({script}) 2> /dev/null"), 0, "130\n");
}

#[test]
fn dangling_link_is_followed() {
    let links = "mkdir d; ln -s d/b.cells a.cells; ln -s ../c.cells d/b.cells";
    assert_script(
        &format!("{links}; life in.cells --save a.cells; readlink a.cells; cat c.cells"),
        0,
        "3\nd/b.cells\nOOO\n",
    );
    assert_script("ln -s a.cells a.cells; life in.cells --save a.cells", 2, "symbolic links");
}

#[test]
fn unwritable_file_is_not_replaced() {
    let files = r#"cp "$0" copy; echo old > a.cells; chmod 464 a.cells; chmod 777 ."#;
    assert_script(
        &format!("{files}; {NOT_ROOT} ./copy in.cells --save a.cells"),
        2,
        "cannot save a.cells: Permission denied",
    );
}

#[test]
fn progress_appears_only_on_a_terminal_and_is_erased() {
    let slow = "--test sh -c 'sleep 0.4; $0 {}'";
    let on_terminal =
        |args| format!(r#"TERM=xterm script -qec "'$0' {args}" /dev/null | tr '\r' '|'"#);
    assert_script(&on_terminal("in.cells"), 0, "3|\n");
    assert_script(
        &format!("{} | grep -cE 'runs so far, [0-9]+s *\\|.\\[2KYour'", on_terminal(slow)),
        0,
        "1\n",
    );
    let redirected = format!("{slow} 2>&1 | cat");
    assert_script(&format!("{} | grep -c '^Your program'", on_terminal(&redirected)), 0, "1\n");
}

#[test]
fn a_replaced_file_keeps_its_group() {
    let other_group = "$([ $UID = 0 ] && echo 65534 || id -G | tr ' ' '\\n' | tail -1)";
    let old =
        format!("echo old > a.cells; chgrp {other_group} a.cells; stat -c %g a.cells > group");
    assert_script(
        &format!("{old}; life in.cells --save a.cells; stat -c %g a.cells | diff - group"),
        0,
        "3\n",
    );
}

#[test]
fn runs_where_no_thread_can_start() {
    let single_thread =
        format!(r#"cp "$0" copy; chmod 777 .; {NOT_ROOT} prlimit --nproc=1 ./copy in.cells"#);
    assert_script(
        &format!("{single_thread} --ticks 3 --save a.gif; head -c 6 a.gif"),
        0,
        "3\nGIF89a",
    );
    assert_script(&format!("{single_thread} --answer 21"), 1, "21 is too");
}

#[test]
fn hang_up_cleans_up_and_an_ignored_interrupt_stays_ignored() {
    let start = |trap| {
        format!(
            r#"mkdir tmp; set -m; (trap {trap}; TMPDIR=tmp exec "$0" --test sh -c 'touch ready; sleep 0.3; $0' "$0" > out) &
            set +m; until [ -e ready ]; do kill -0 $! || exit; done"#
        )
    };
    assert_script(
        &format!("({}; kill -HUP $!; wait $!; echo $?; ls -A tmp) 2> /dev/null", start("- HUP")),
        0,
        "129\n",
    );
    assert_script(
        &format!("({}; kill -INT $!; wait $!; echo $?) 2> /dev/null", start("'' INT")),
        0,
        "0\n",
    );
}

#[test]
fn child_ends_with_a_killed_tester() {
    let script = r#"mkdir tmp; TMPDIR=tmp "$0" --test sh -c 'echo $$ > pid; exec sleep 600' &
        until [ -s pid ]; do kill -0 $! || exit; done; stat -c %a tmp/*; kill -KILL $!
        timeout 10 sh -c 'while grep -qs "State:.[RS]" /proc/$(cat pid)/status; do :; done'"#;
    assert_script(&format!("({script}) 2> /dev/null"), 0, "700\n");
}

#[test]
fn program_may_reopen_its_output_and_set_terminal_modes() {
    let reopens =
        r#"life --part both --test sh -c '$0 {} > /dev/stdout; $0 {} --part 2 > /dev/stdout' "$0""#;
    assert_script(&format!("{reopens} | grep -c 'right on all'"), 0, "1\n");
    let sets_modes = r#"echo "stty -echo < /dev/tty; $0" > a.sh; script -qec "'$0' --timeout 5 --test sh a.sh" /dev/null"#;
    assert_script(&format!("{sets_modes} | grep -c 'right on all'"), 0, "1\n");
}

#[test]
fn report_names_the_cause_of_a_common_failure() {
    assert_script("life --test 'sh a.sh {}'", 2, "remove the quotes");
    assert_script("life --test sh missing.sh", 2, "missing.sh does not exist");
    assert_script("touch a.py; life --test a.py", 2, "--grade a.py");
    assert_script("TMPDIR=/missing life --test true", 2, "temporary directory in /missing");
    assert_script("life --test true --part 2", 1, "--part was passed to your program");
    assert_script("life --timeout 0.1 --test sleep 9", 1, "lost in its buffer");
    assert_script("life --test echo 'x{{}}x'", 1, "x{}x");
}

/// A repository whose input, `../data/day.txt`, has no final newline and links to a file outside.
const PROJECT: &str = r#"mkdir -p private p/.git p/src p/target; printf 'OO\nOO' > private/day.txt
    ln -s ../private p/data; cp "$0" p/target/solver; cd p/src
    echo 'echo > log; test $(tail -c 1 ../data/day.txt) && exec "$@" ../data/day.txt' > run.sh"#;

#[test]
fn input_path_runs_in_a_copy_with_the_same_line_ends() {
    let test = "life --input-path ../data/day.txt --test sh run.sh ../target/solver";
    let script = format!("{PROJECT}; {test} | sed -n 1p; ls; cat ../data/day.txt");
    assert_script(&script, 0, "Your program is right on all 3 inputs.\nrun.sh\nOO\nOO");
}

#[test]
fn fixed_input_file_is_suggested() {
    let suggestion = "life --seed 1 --input-path day.txt --test sh -c";
    assert_script(
        r#"echo OO > day.txt; life --seed 1 --test sh -c '$0 day.txt' "$0""#,
        1,
        suggestion,
    );
    assert_script("life --seed 1 --test sh -c 'cat day.txt'", 1, suggestion);
}

#[test]
fn oversized_project_is_refused_before_copying() {
    assert_script(
        "truncate -s 2G video; life --input-path in.cells --test true",
        2,
        "exceeds the limit",
    );
    assert_script(
        "mkdir target; truncate -s 2G target/a; life --input-path a --test true",
        1,
        "prints nothing",
    );
}

#[test]
fn missing_or_broken_toolchain_is_no_failure_of_the_solution() {
    assert_script("touch a.hs; PATH= life --grade a.hs", 2, "cannot run ghc, which Haskell needs");
    for (program, file) in [("node", "a.js"), ("javac", "a.java")] {
        let broken = format!(
            "printf '#!/bin/sh\\necho too old >&2; exit 1' > {program}; chmod +x {program}"
        );
        assert_script(
            &format!("{broken}; touch {file}; PATH=$PWD life --grade {file}"),
            2,
            "too old",
        );
    }
}

#[test]
fn interrupted_grade_leaves_no_file_or_process() {
    let script = r#"
        mkdir temp; touch a.js
        printf '#!/bin/sh\necho $$ >> "$PIDS"; exec sleep 60' > node; chmod +x node
        PIDS=$PWD/pids TMPDIR=$PWD/temp PATH=$PWD:$PATH "$0" --grade a.js a.js a.js --save a.csv &
        until [ -s pids ]; do sleep 0.01; done
        kill -TERM $!; wait $! 2> /dev/null; echo $? $(ls -A temp) $(ls -A)
        ! kill -0 $(cat pids) 2> /dev/null"#;
    assert_script(script, 0, "143 a.js in.cells node pids temp\n");
}
