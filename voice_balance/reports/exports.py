"""The files that a report can be saved as, by their suffix."""

from collections.abc import Callable, Mapping

from voice_balance.reports.figures import Progress
from voice_balance.reports.page import printable
from voice_balance.reports.report import report
from voice_balance.reports.spreadsheets import as_csv, as_xlsx

EXPORTS: Mapping[str, Callable[[Progress, str], bytes]] = {
    "xlsx": as_xlsx,
    "csv": as_csv,
    "html": lambda progress, lang: printable(report(progress, lang)),
}
