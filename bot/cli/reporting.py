"""`caicai label --report`: the files that a report is written to."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Final

from bot.cli.models import note
from bot.errors import FatalError
from classifier.atomic import replacing

if TYPE_CHECKING:
    from bot.locales import Translator
    from bot.reports.report import Report

_ONE_FILE: Final = (".json", ".html", ".htm", ".xlsx")
_NOT_WRITTEN: Final = (".csv", ".tsv", ".jsonl", ".xls", ".pdf", ".docx", ".jpg", ".jpeg", ".svg")


@dataclass(frozen=True)
class ReportFile:
    """A file, and the suffix of the format that goes into it."""

    path: Path
    kind: str


def report_files(path: Path) -> list[ReportFile]:
    """What one `--report` asks for. Text and chart come side by side."""
    suffix = path.suffix.lower()
    if suffix in _NOT_WRITTEN:
        raise FatalError(
            f"cannot write a report as {suffix}: use .txt, .png, .html, .json or .xlsx"
        )
    if suffix in _ONE_FILE:
        return [ReportFile(path, suffix)]
    if suffix == ".png":
        return [ReportFile(path.with_suffix(".txt"), ".txt"), ReportFile(path, ".png")]
    return [ReportFile(path, ".txt"), ReportFile(path.with_suffix(".png"), ".png")]


def write_report(_: "Translator", report: "Report", file: ReportFile) -> None:
    """Write one file, whole or not at all. A chart with nothing to show is not written."""
    if content := _content(_, report, file.kind):
        with replacing(file.path) as scratch:
            scratch.write_bytes(content)
        note(f"Wrote {file.path}.")


def _content(_: "Translator", report: "Report", kind: str) -> bytes | None:
    from bot.reports.outputs.page import page_of
    from bot.reports.outputs.text import text_of
    from bot.reports.outputs.workbook import workbook_of
    from bot.tables.writers import encode

    if kind == ".png":
        return report.chart(_)
    if kind == ".xlsx":
        return workbook_of(_, report)
    if kind == ".json":
        return encode(json.dumps(report.data(), ensure_ascii=False, indent=1) + "\n")
    return encode(text_of(_, report) if kind == ".txt" else page_of(_, report))
