"""Times `stonegames prove` on the games of the tests. The command is the argument."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

GAMES = Path("core/tests/prove/games.tsv")
UNDECIDED = 3
PROOF_SECONDS = 2
MOST_SECONDS = 5
MOST_MEGABYTES = 1024


def prove(game: dict[str, str]) -> tuple[str, float, int]:
    """The verdict, the processor time and the peak memory in MiB."""
    command = [sys.argv[1], "prove", "--json", game["rule"], game["formula"]]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, UNDECIDED):
        sys.exit(f"{game['game']}: a true formula gave {output}")
    proof = json.loads(output)
    is_partial = "Proved by induction" in proof["text"]
    verdict = "proved" if proof["proved"] else "in part" if is_partial else "undecided"
    return verdict, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def main() -> None:
    with GAMES.open(encoding="utf-8") as file:
        games = list(csv.DictReader(file, delimiter="\t"))
    print("| Game | Verdict | Processor time | Memory |\n| --- | --- | --: | --: |")
    verdicts = []
    for game in games:
        verdict, seconds, megabytes = prove(game)
        verdicts.append(verdict)
        goal = PROOF_SECONDS if verdict == "proved" else MOST_SECONDS
        is_met = seconds <= goal and megabytes <= MOST_MEGABYTES and verdict == game["verdict"]
        missed = "" if is_met else " MISSED"
        row = f"| {game['game']} | {verdict} | {seconds:.2f} s | {megabytes} MiB{missed} |"
        print(row, flush=True)
    counts = (f"{verdict}: {verdicts.count(verdict)}" for verdict in dict.fromkeys(verdicts))
    print(f"\nOf {len(games)} true formulas, {'; '.join(counts)}.")


if __name__ == "__main__":
    main()
