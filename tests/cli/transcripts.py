"""Runs each `$ ...stonegames...` line in the console blocks of the given pages.

What it prints, on both streams, must be the lines that follow it on the page. A last line `...`
stands for any more. `cargo run` runs in the checkout, and all else in an empty folder a page.
A line `$ NAME='...'` holds for the rest of its page.
"""

import difflib
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def transcripts(page):
    assignments = ""
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE):
        for transcript in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, *expected = transcript.splitlines()
            if re.fullmatch(r"\w+='[^']*'", command):
                assignments += f"{command}\n"
            elif re.search(r"(^|[|;&] *|; do )(stonegames|cargo run)\b", command):
                yield assignments + command, expected


def differences(command, expected, folder):
    result = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        cwd=None if "cargo run" in command else folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        # Cargo's own progress is no part of a transcript.
        stderr=None if "cargo run" in command else subprocess.STDOUT,
        text=True,
        timeout=900,
        check=False,
    )
    printed = result.stdout.splitlines()
    if result.returncode != 0 and not (printed and printed[-1].startswith("stonegames: ")):
        printed.append(f"exit status {result.returncode}")
    elif expected[-1:] == ["..."] and len(printed) >= len(expected):
        printed[len(expected) - 1 :] = ["..."]
    return list(difflib.unified_diff(expected, printed, "documented", "printed", lineterm=""))


def main():
    count, failures = 0, 0
    for page in map(Path, sys.argv[1:]):
        with tempfile.TemporaryDirectory() as folder:
            for command, expected in transcripts(page):
                count += 1
                if lines := differences(command, expected, folder):
                    failures += 1
                    print(f"{page}: $ {command}", *lines, sep="\n")
    print(f"{count} transcripts, {failures} failed")
    sys.exit(1 if failures or not count else 0)


if __name__ == "__main__":
    main()
