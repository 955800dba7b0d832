"""When a table's clock first starts, and when an outage makes a turn's time start again."""

from __future__ import annotations

from boardkit.hosting import Host
from boardkit.web._service.table import LiveTable, is_played_by_its_person

# A clock with this much left after an outage runs on. Otherwise a server that is restarted every
# night would never let a day's clock run out.
_ENOUGH_SECONDS = 60
_NEGLIGIBLE_SECONDS = 0.5


def is_waiting(table: LiveTable, host: Host) -> bool:
    """Whether the table is to have a clock, which its host gets once everyone has come."""
    return host.clock is None and bool(table.settings.get("clock"))


def expected(table: LiveTable, host: Host) -> list[int]:
    """The seats whose people the clock is waiting for."""
    if not is_waiting(table, host) or table.position.has_ended:
        return []
    absent = (seat for seat in range(len(host.seats)) if seat not in table.seen)
    return [seat for seat in absent if is_played_by_its_person(host, seat)]


def was_cut_short(table: LiveTable, outage: float) -> bool:
    """Whether a running clock had too little left at the end of the latest outage."""
    clock, deadlines = table.position.host.clock, table.position.deadlines
    if clock is None or not deadlines:
        return False
    left = min(deadlines.values()) - max(outage, table.interrupted)
    return left < min(clock.seconds, _ENOUGH_SECONDS) - _NEGLIGIBLE_SECONDS


def restart(host: Host, now: float) -> bool:
    host.resume(now=now)
    return True
