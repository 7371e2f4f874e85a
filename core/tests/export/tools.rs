//! Compiling and running.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use stonegames::Task;
use stonegames::host::JudgeStream;

/// A file in a folder that outlasts the test, so that a failure can be looked into.
pub fn write(name: &str, text: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("export")
        .join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path
}

/// Any warning is an error. An index out of range stops the program.
pub fn compile(name: &str, source: &str) -> PathBuf {
    let source = write(&format!("{name}.cpp"), source);
    let binary = source.with_extension("out");
    let flags = "-std=c++11 -Wall -Wextra -pedantic -Werror -D_GLIBCXX_ASSERTIONS -o";
    let mut compiler = Command::new("g++");
    compiler.args(flags.split(' ')).args([&binary, &source]);
    assert!(compiler.status().unwrap().success(), "{name}");
    binary
}

/// `name` keeps the inputs of tests apart.
pub fn run(name: &str, command: &mut Command, input: &str) -> Output {
    let input = File::open(write(&format!("{name}.input"), input)).unwrap();
    command.stdin(input).output().unwrap()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Cpp,
    Java,
    Python,
}

impl Language {
    pub fn name(self) -> &'static str {
        ["cpp", "java", "python"][self as usize]
    }

    /// The largest heap.
    pub fn top(self) -> u64 {
        u64::MAX >> u32::from(self == Self::Java)
    }
}

/// A whole program, and what it must do on some inputs.
pub struct Program {
    pub name: String,
    pub source: String,
    pub runs: Vec<Run>,
}

pub struct Run {
    pub input: String,
    /// None leaves the output to the caller of [`check`].
    pub output: Option<String>,
    pub is_refused: bool,
}

impl Run {
    pub fn new(input: impl Into<String>, output: impl Into<String>, is_refused: bool) -> Self {
        Self {
            input: input.into(),
            output: Some(output.into()),
            is_refused,
        }
    }

    /// What the library's judge does.
    pub fn judged(task: &Task, input: &str, is_refused: bool) -> Self {
        let (mut stream, mut output) = (JudgeStream::of_task(task, None).unwrap(), Vec::new());
        let read = stream
            .feed(input.as_bytes(), &mut output)
            .and_then(|()| stream.finish(&mut output));
        assert_eq!(
            read.is_err(),
            is_refused,
            "{task:?} on {input:.60}: {read:?}"
        );
        Self::new(input, String::from_utf8(output).unwrap(), is_refused)
    }
}

impl Program {
    pub fn of_task(task: &Task, language: Language, up_to: Option<u64>, runs: Vec<Run>) -> Self {
        let (name, source) = (format!("{task:?}"), task.export(language.name(), up_to));
        let source = source.unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(source.is_ascii() && source.len() < 60_000, "{name}");
        Self { name, source, runs }
    }
}

/// Text as a program printed it, but with the CRLF that Windows makes of each LF as LF again.
pub fn printed(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    if cfg!(windows) {
        text.replace("\r\n", "\n")
    } else {
        text.into()
    }
}

/// Checks each run of each program, and gives their outputs in order. `batch` names the files.
pub fn check(batch: &str, language: Language, programs: &[Program]) -> Vec<String> {
    let results = match language {
        Language::Cpp => run_cpp(batch, programs),
        Language::Java => run_java(batch, programs),
        Language::Python => run_python(batch, programs),
    };
    let runs = programs
        .iter()
        .enumerate()
        .flat_map(|(index, program)| program.runs.iter().map(move |run| (index, program, run)));
    assert_eq!(runs.clone().count(), results.len());
    let mut faults = Vec::new();
    for ((index, program, run), (status, stdout, stderr)) in runs.zip(&results) {
        let expected = run.output.as_ref().unwrap_or(stdout);
        if (*status, stderr.is_empty(), stdout)
            != (2 * i32::from(run.is_refused), !run.is_refused, expected)
        {
            let wrong = stdout
                .lines()
                .zip(expected.lines())
                .position(|(a, b)| a != b);
            faults.push(format!("{batch}{index}, {} on {:.40?}: status {status}, case {wrong:?} differs, {stderr:.400}", program.name, &run.input[..run.input.len().min(40)]));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    results.into_iter().map(|(_, stdout, _)| stdout).collect()
}

/// The status, the output and the errors of a run.
type Ran = (i32, String, String);

fn run_each(name: &str, command: &mut Command, program: &Program) -> Vec<Ran> {
    let done = program
        .runs
        .iter()
        .map(|each| run(name, command, &each.input));
    Vec::from_iter(done.map(|done| {
        (
            done.status.code().unwrap_or(-1),
            printed(&done.stdout),
            printed(&done.stderr),
        )
    }))
}

/// The compiler's time goes to the standard headers, so all programs share one file.
fn run_cpp(batch: &str, programs: &[Program]) -> Vec<Ran> {
    let is_include = |line: &&str| line.starts_with("#include");
    let lines = programs.iter().flat_map(|program| program.source.lines());
    let mut source = Vec::from_iter(lines.filter(is_include)).join("\n");
    let mut calls = String::new();
    for (index, program) in programs.iter().enumerate() {
        write(&format!("{batch}{index}.cpp"), &program.source);
        let code =
            Vec::from_iter(program.source.lines().filter(|line| !is_include(line))).join("\n");
        // The later programs do as a 32-bit judge would. The standard headers must not see that.
        if index == programs.len() / 2 {
            source += "\n#undef __SIZEOF_INT128__";
        }
        source += &format!(
            "\nnamespace p{index} {{\n{}\n}}",
            code.replace("int main()", "void run()")
        );
        calls += &format!("if (std::atoi(argv[1]) == {index}) p{index}::run();\n");
    }
    let binary = compile(
        batch,
        &format!("#include <cstdlib>\n{source}\nint main(int, char** argv) {{\n{calls}}}\n"),
    );
    let each = |(index, program): (usize, _)| {
        run_each(
            &format!("{batch}-cpp"),
            Command::new(&binary).arg(index.to_string()),
            program,
        )
    };
    programs.iter().enumerate().flat_map(each).collect()
}

fn run_python(batch: &str, programs: &[Program]) -> Vec<Ran> {
    // `python3` may be a slow wrapper.
    let found = Command::new("python3")
        .args(["-c", "import sys; print(sys.executable)"])
        .output();
    let python = printed(&found.unwrap().stdout);
    let each = |(index, program): (usize, &Program)| {
        let mut command = Command::new(python.trim());
        command
            .args(["-S", "-Werror"])
            .arg(write(&format!("{batch}{index}.py"), &program.source));
        run_each(
            &format!("{batch}-python"),
            command.env("PYTHONIOENCODING", "ascii"),
            program,
        )
    };
    programs.iter().enumerate().flat_map(each).collect()
}

/// One compiler and one machine serve all programs, as each is slow to start.
fn run_java(batch: &str, programs: &[Program]) -> Vec<Ran> {
    let runner = write(
        &format!("{batch}/Runner.java"),
        include_str!("drivers/Runner.java"),
    );
    let (folder, mut sources, mut jobs) =
        (runner.parent().unwrap(), vec![runner.clone()], Vec::new());
    for (index, program) in programs.iter().enumerate() {
        let source = program
            .source
            .replace("System.exit(2);", "throw new SecurityException();");
        sources.push(write(
            &format!("{batch}/p{index}/Main.java"),
            &format!("package p{index}; {source}"),
        ));
        for run in &program.runs {
            write(&format!("{batch}/{}.in", jobs.len()), &run.input);
            jobs.push(format!("p{index}.Main"));
        }
    }
    let java = |command: &mut Command| {
        let done = command.current_dir(folder).output();
        let done = done.expect("a JDK is needed, such as Debian's package default-jdk-headless");
        assert!(done.status.success(), "{}", printed(&done.stderr));
        printed(&done.stdout)
    };
    // Only a JDK after 8 has `--release`.
    let is_old = java(Command::new("javac").arg("-version")).is_empty();
    let release = &["--release", "8"][..if is_old { 0 } else { 2 }];
    java(
        Command::new("javac")
            .arg("-J-XX:TieredStopAtLevel=1")
            .args(release)
            .args(&sources),
    );
    let statuses = java(
        Command::new("java")
            .args(["-Xmx512m", "-cp", ".", "Runner"])
            .args(&jobs),
    );
    let read = |job: usize, ending: &str| {
        String::from_utf8(fs::read(folder.join(format!("{job}.{ending}"))).unwrap()).unwrap()
    };
    let ran = |(job, status): (usize, &str)| {
        (status.parse().unwrap(), read(job, "out"), read(job, "err"))
    };
    statuses.lines().enumerate().map(ran).collect()
}

/// Makes a test for each language of a function that takes one.
macro_rules! in_each_language {
    ($check:ident) => {
        mod $check {
            use crate::tools::Language;

            #[test]
            fn cpp() {
                super::$check(Language::Cpp);
            }

            #[test]
            fn java() {
                super::$check(Language::Java);
            }

            #[test]
            fn python() {
                super::$check(Language::Python);
            }
        }
    };
}
pub(crate) use in_each_language;
