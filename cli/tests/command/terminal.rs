//! What a terminal gets: colours, its own width and the progress bar.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};

use rustix::fs::{Mode, OFlags, open};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::{command, scratch_file};

/// Starts a command with both its outputs on a new terminal, and returns the screen's end.
fn start(mut command: Command, columns: u16) -> (Child, File) {
    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
    let size = Winsize {
        ws_row: 24,
        ws_col: columns,
        ws_xpixel: 0,
        ws_ypixel: 0,
    };
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let terminal = open(ptsname(&screen, []).unwrap(), flags, Mode::empty()).unwrap();
    // macOS takes a size only once the command's end of the terminal is open.
    tcsetwinsize(&terminal, size).unwrap();
    command
        .stdout(terminal.try_clone().unwrap())
        .stderr(terminal);
    (command.env("TERM", "xterm").spawn().unwrap(), screen.into())
}

fn shown(line: &str, no_color: &str, columns: u16) -> String {
    let mut command = command(line);
    command.env("NO_COLOR", no_color);
    let (mut child, mut screen) = start(command, columns);
    let mut bytes = Vec::new();
    // A terminal reports its end as an error.
    let _ = screen.read_to_end(&mut bytes);
    assert!(child.wait().unwrap().success());
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_table_is_a_grid_in_colour_unless_refused() {
    assert!(shown("table prime 9", "", 80).contains("\x1b[31m[0]"));
    let plain = shown("table prime 9", "1", 80);
    assert!(plain.contains("[0] 1  2  3\r\n") && !plain.contains('\x1b'));
}

#[test]
fn a_wide_terminal_gets_a_whole_period_a_line() {
    let text = shown("table dawsons-kayles 100", "1", 120);
    assert_eq!(text.lines().count(), 6, "{text}");
}

#[test]
fn long_work_shows_a_bar() {
    let (mut child, mut screen) = start(command("period octal:0.6~effort=100"), 80);
    let mut opening = [0; 40];
    let read = screen.read_exact(&mut opening);
    child.kill().and_then(|()| child.wait()).and(read).unwrap();
    assert!(String::from_utf8_lossy(&opening).contains("working"));
}

#[test]
fn a_long_guess_shows_a_bar_and_ends_on_ctrl_c() {
    let path = scratch_file("noise.txt");
    fs::write(&path, crate::guess::noise(20_000)).unwrap();
    let mut command = command("guess");
    command.arg(path);
    // A shell's background job inherits an ignored Ctrl-C, which a terminal's command does not.
    // SAFETY: `signal` is safe to call between `fork` and `exec`.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        })
    };
    let (mut child, mut screen) = start(command, 80);
    let mut opening = [0; 40];
    let read = screen.read_exact(&mut opening);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    read.unwrap();
    assert!(String::from_utf8_lossy(&opening).contains("working"));
}
