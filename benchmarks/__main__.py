"""Runs every benchmark, or those named: python benchmarks [steps] [endurance] ..."""

import subprocess
import sys
from pathlib import Path

NAMES = ("steps", "endurance", "console", "suite", "memory", "learning", "healing", "diagnosis", "requirements")

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from: {', '.join(NAMES)}.")
failed = False
for name in sys.argv[1:] or NAMES:
    print(f"\n{name}", flush=True)
    failed |= subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")], check=False).returncode != 0
sys.exit(failed)
