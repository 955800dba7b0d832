"""What is read and written, the same in both databases."""

from __future__ import annotations

import json
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import sqlalchemy as sa

from boardkit._support.message import Message
from boardkit.web._limits import Limits
from boardkit.web._refusal import Refusal, log
from boardkit.web._storage.database import Database
from boardkit.web._storage.schema import (
    Commit,
    Conflict,
    JsonText,
    NewTable,
    Notice,
    OldMove,
    Status,
    Steps,
    StoredSeat,
    StoredTable,
    TableSummary,
    old_moves,
    presence,
    progress,
    seats,
    servers,
    steps,
    tables,
    unescape,
)

_ID: sa.BindParameter[str] = sa.bindparam("id")
_IDS: sa.BindParameter[str] = sa.bindparam("ids", expanding=True)
_IDS_AT_ONCE = 500  # an old SQLite takes at most 999 values in a statement


def _whole_table(json_list: Any, json_row: Any) -> Any:
    """One row for a table, with its seats and steps as JSON: one snapshot, in one round trip."""

    def rows(of: sa.Table, *columns: str) -> Any:
        listed = sa.cast(json_list(json_row(*of.c[columns])), sa.Text)
        return sa.select(sa.type_coerce(listed, JsonText)).where(of.c.table_id == tables.c.id)

    seated = rows(seats, "seat", "name", "bot", "token_hash", "invitation_hash", "visitor", "seen")
    played = rows(steps, "at", "seat", "step").where(steps.c.at >= sa.bindparam("since"))
    present = rows(presence, "seats").where(presence.c.server != sa.bindparam("me"))
    whole = sa.select(
        tables, progress, seated.label("seats"), played.label("steps"), present.label("present")
    )
    return whole.join_from(tables, progress).where(tables.c.id == _ID)


# Building a statement costs more than running it, so the frequent ones are built once.
_TABLE = {
    "sqlite": _whole_table(sa.func.json_group_array, sa.func.json_array),
    "postgresql": _whole_table(sa.func.json_agg, sa.func.json_build_array),
}
_OLD_MOVES = (
    sa.select(old_moves.c.at, old_moves.c.seat, old_moves.c.move)
    .where(old_moves.c.table_id == _ID)
    .order_by(old_moves.c.at)
)
_SEATS = seats.select().where(seats.c.table_id.in_(_IDS)).order_by(seats.c.seat)
_SUMMARIES = (
    sa.select(tables.c.id, tables.c.game, tables.c.variants, tables.c.created)
    .add_columns(*progress.c[(*Status._fields, "used", "failed", "rematch")])
    .join_from(tables, progress)
    .where(tables.c.id.in_(_IDS))
)
_VERSIONS = sa.select(progress.c.table_id, progress.c.version).where(progress.c.table_id.in_(_IDS))
_ADVANCE = progress.update().where(
    progress.c.table_id == _ID, progress.c.version == sa.bindparam("held")
)
_ADD_STEPS = steps.insert()
_NOTE_SEEN = seats.update().where(seats.c.table_id == _ID, seats.c.seat == sa.bindparam("who"))

_IS_RUNNING = sa.and_(~progress.c.closed, progress.c.failed.is_(None))


def _batches(ids: Iterable[str]) -> Iterator[list[str]]:
    ids = list(ids)
    for start in range(0, len(ids), _IDS_AT_ONCE):
        yield ids[start : start + _IDS_AT_ONCE]


# Reading


def table(connection: sa.Connection, database: Database, id: str, since: int) -> StoredTable | None:
    asked = {"id": id, "since": since, "me": database.me}
    row = connection.execute(_TABLE[connection.dialect.name], asked).first()
    if row is None:
        return None
    seated = [
        StoredSeat(
            unescape(name), bot and unescape(bot), token, invitation, visitor and unescape(visitor)
        )
        for _, name, bot, token, invitation, visitor, _ in sorted(row.seats)
    ]
    played = [(seat, unescape(step)) for _, seat, step in sorted(row.steps or ())]
    old = connection.execute(_OLD_MOVES, {"id": id}) if row.state is None else ()
    return StoredTable(
        id=id,
        game=row.game,
        variants=row.variants,
        opening=row.opening,
        pace=row.pace,
        seats=seated,
        status=_status(row),
        state=row.state,
        settings=row.settings,
        version=row.version,
        steps=played,
        old_moves=[OldMove(*move) for move in old],
        created=row.created,
        used=row.used,
        failed=row.failed,
        rematch=row.rematch,
        is_mine=row.driver == database.me,
        interrupted=row.interrupted or 0.0,
        seen={seat: seen for seat, *_, seen in row.seats if seen is not None},
        present_elsewhere=frozenset().union(*(json.loads(each) for (each,) in row.present or ())),
    )


def _seats(connection: sa.Connection, ids: list[str]) -> dict[str, list[StoredSeat]]:
    seated = defaultdict(list)
    for row in connection.execute(_SEATS, {"ids": ids}):
        seat = StoredSeat(row.name, row.bot, row.token_hash, row.invitation_hash, row.visitor)
        seated[row.table_id].append(seat)
    return seated


def _status(row: sa.Row[Any]) -> Status:
    winners = None if row.winners is None else tuple(row.winners)
    return Status(row.revision, row.moves, tuple(row.waiting), winners, row.closed, row.busy)


def summaries(connection: sa.Connection, ids: Collection[str]) -> list[TableSummary]:
    """In the order asked, without those that don't exist."""
    found = {}
    for batch in _batches(ids):
        seated = _seats(connection, batch)
        for row in connection.execute(_SUMMARIES, {"ids": batch}):
            found[row.id] = TableSummary(
                *(row.id, row.game, row.variants, seated[row.id], _status(row)),
                *(row.created, row.used, row.failed, row.rematch),
            )
    return [found[id] for id in ids if id in found]


def all_summaries(connection: sa.Connection) -> list[TableSummary]:
    """The most recently played first."""
    ids = sa.select(progress.c.table_id).order_by(progress.c.used.desc())
    return summaries(connection, connection.scalars(ids).all())


def versions(connection: sa.Connection, ids: Collection[str]) -> dict[str, int]:
    return {
        id: version
        for batch in _batches(ids)
        for id, version in connection.execute(_VERSIONS, {"ids": batch})
    }


def check(connection: sa.Connection) -> None:
    connection.execute(sa.select(progress.c.version).limit(1)).all()


# Writing. Whatever changes a table's version gives notices of it, and announces them.


def commit(connection: sa.Connection, database: Database, changes: Sequence[Commit]) -> None:
    """Store changes to different tables, or raise ``Conflict`` if any of those has moved on."""
    now = time.time()
    advanced, played, seen = [], [], []
    # In order, so that two processes' batches can't deadlock.
    for change in sorted(changes, key=lambda change: change.table):
        id, status = change.table, change.status
        row = {"id": id, "held": change.version, "version": change.version + 1, "used": now}
        advanced.append(row | status._asdict() | {"state": change.state, "driver": database.me})
        for at, (seat, step) in enumerate(change.steps, status.revision - len(change.steps)):
            played.append({"table_id": id, "at": at, "seat": seat, "step": step, "played": now})
        if change.seen is not None:
            seen.append({"id": id, "who": change.seen, "seen": now})
    if connection.execute(_ADVANCE, advanced).rowcount < len(changes):
        raise Conflict
    if played:
        connection.execute(_ADD_STEPS, played)
    if seen:
        connection.execute(_NOTE_SEEN, seen)
    database.announce(connection, [Notice(each.table, each.version + 1) for each in changes])


def add_table(
    connection: sa.Connection,
    database: Database,
    new: NewTable,
    limits: Limits,
    in_use: Collection[str],
    rematch_of: str | None,
) -> tuple[StoredTable, list[Notice]]:
    database.take_turns(connection)  # so that two can't both take the last place
    if rematch_of is not None:
        old = table(connection, database, rematch_of, since=2**31 - 1)
        if old is None:
            raise Refusal(
                "not-found", Message("There is no such table on this server. Check the link.")
            )
        if old.rematch and (made := table(connection, database, old.rematch, 0)):
            return made, []
        in_use = {*in_use, rematch_of}
        new = new._replace(seats=old.seats)  # an invitation may have just been accepted
    if all(seat.bot for seat in new.seats) and _count_bot_tables(connection) >= limits.bot_tables:
        raise Refusal("full", Message("Too many games between bots are going on. Take a seat."))
    notices = _make_room(connection, database, limits, in_use)
    _insert(connection, new, database.me)
    if rematch_of is not None:
        notices += _change(connection, database, [rematch_of], rematch=new.id)
    stored = table(connection, database, new.id, 0)
    assert stored is not None
    return stored, notices


def _insert(connection: sa.Connection, new: NewTable, driver: str) -> None:
    now = time.time()
    fixed = {key: getattr(new, key) for key in ("id", "opening", "pace", "game", "variants")}
    connection.execute(tables.insert(), fixed | {"created": now, "settings": dict(new.settings)})
    seated = [{"table_id": new.id, "seat": n, **seat._asdict()} for n, seat in enumerate(new.seats)]
    connection.execute(seats.insert(), seated)
    start = {"table_id": new.id, "version": 0, "used": now, "driver": driver, "state": new.state}
    connection.execute(progress.insert(), start | new.status._asdict())


def accept_invitation(
    connection: sa.Connection, database: Database, taken: StoredSeat
) -> list[Notice]:
    """Give an invited seat its holder, at a table and all its rematches, unless it has one."""
    database.take_turns(connection)  # with rival visitors, and with a rematch that copies seats
    is_open = sa.and_(
        seats.c.invitation_hash == taken.invitation_hash, seats.c.token_hash.is_(None)
    )
    ids = connection.scalars(sa.select(seats.c.table_id).where(is_open)).all()
    notices = _change(connection, database, ids)  # first, since a move locks in that order
    holder = {"token_hash": taken.token_hash, "name": taken.name, "visitor": taken.visitor}
    connection.execute(seats.update().where(is_open).values(holder))
    return notices


def _count_bot_tables(connection: sa.Connection) -> int:
    has_person = sa.exists().where(seats.c.table_id == progress.c.table_id, seats.c.bot.is_(None))
    count = sa.select(sa.func.count()).select_from(progress).where(_IS_RUNNING, ~has_person)
    return connection.execute(count).scalar_one()


def _make_room(
    connection: sa.Connection, database: Database, limits: Limits, in_use: Collection[str]
) -> list[Notice]:
    """At the limit, and only with ``idle_days``, delete idle tables that nobody has open."""
    count = connection.execute(sa.select(sa.func.count()).select_from(tables)).scalar_one()
    extra = count + 1 - limits.tables
    if extra <= 0:
        return []
    unused = []
    if limits.idle_days is not None:
        idle = (
            sa.select(progress.c.table_id)
            .where(progress.c.used < time.time() - limits.idle_days * 86_400)
            .where(progress.c.table_id.not_in(sa.select(presence.c.table_id)))
            .order_by(progress.c.closed.desc(), progress.c.used)
            .limit(extra + len(in_use))
            .with_for_update(skip_locked=True)  # one that is locked is being played
        )
        unused = [id for id in connection.scalars(idle) if id not in in_use][:extra]
    if len(unused) < extra:
        log.warning(
            "A new table was refused, at the limit of %d. Delete some with `boardkit tables "
            "delete`, raise the limit `tables`, or set `idle_days` to have idle ones deleted.",
            limits.tables,
        )
        full = Message.plural(
            "This server is at its limit of {n} table.",
            "This server is at its limit of {n} tables.",
            limits.tables,
        )
        advice = Message("Ask whoever runs it to delete old tables, or to raise the limit.")
        raise Refusal("full", Message.joined([full, advice]))
    return delete(connection, database, unused)


def delete(connection: sa.Connection, database: Database, ids: Collection[str]) -> list[Notice]:
    database.take_turns(connection)
    deleted: list[Notice] = []
    earlier: list[str] = []
    for batch in _batches(ids):
        # A move locks its row of `progress` first. So must this, or the two could deadlock.
        lock = sa.select(progress.c.table_id).where(progress.c.table_id.in_(batch))
        found = connection.scalars(lock.order_by(progress.c.table_id).with_for_update()).all()
        connection.execute(tables.delete().where(tables.c.id.in_(found)))
        deleted += [Notice(id, None) for id in found]
        leading_here = sa.select(progress.c.table_id).where(progress.c.rematch.in_(found))
        earlier += connection.scalars(leading_here).all()
    database.announce(connection, deleted)
    return deleted + _change(connection, database, earlier, rematch=None)


def set_failed(
    connection: sa.Connection, database: Database, ids: Collection[str], why: str | None
) -> list[Notice]:
    """Stop tables, or with None let them go on, under any process that takes them up."""
    return _change(connection, database, ids, failed=why, driver=None, interrupted=time.time())


def _change(
    connection: sa.Connection, database: Database, ids: Collection[str], **values: object
) -> list[Notice]:
    for batch in _batches(ids):
        update = progress.update().where(progress.c.table_id.in_(batch))
        connection.execute(update.values(version=progress.c.version + 1, **values))
    notices = [Notice(*pair) for pair in versions(connection, ids).items()]
    database.announce(connection, notices)
    return notices


def convert(
    connection: sa.Connection, old: StoredTable, played: Steps, state: str, status: Status
) -> None:
    """Give an older table its new state, and any steps that it lacks, unless another process has.

    A version 1 table's old moves stay.
    """
    id = old.id
    update = progress.update().where(progress.c.table_id == id, progress.c.state == old.state)
    if not connection.execute(update.values(state=state, **status._asdict())).rowcount:
        return
    dates = sa.select(old_moves.c.at, old_moves.c.played).where(old_moves.c.table_id == id)
    date_at = {row.at: row.played for row in connection.execute(dates)}
    date, rows = min(date_at.values(), default=time.time()), []
    for at, (seat, step) in enumerate(played, status.revision - len(played)):
        date = date_at.get(at, date)  # a draw came with the move before it
        rows.append({"table_id": id, "at": at, "seat": seat, "step": step, "played": date})
    if rows:
        connection.execute(steps.insert(), rows)


def undriven(connection: sa.Connection, me: str, trust_others: bool = True) -> list[str]:
    """The tables with a bot or a clock to run, whose driver is missing or has gone."""
    is_gone = progress.c.driver != me
    if trust_others:
        is_gone &= progress.c.driver.not_in(sa.select(servers.c.id))
    found = (
        sa.select(progress.c.table_id)
        .where(progress.c.busy, _IS_RUNNING, progress.c.driver.is_(None) | is_gone)
        .order_by(progress.c.used.desc())
        .with_for_update(skip_locked=True)  # one that is locked is getting a driver
    )
    return list(connection.scalars(found))


def claim(connection: sa.Connection, me: str, trust_others: bool = True) -> list[str]:
    """Become the driver of the tables that have none."""
    ids = undriven(connection, me, trust_others)
    for batch in _batches(ids):
        update = progress.update().where(progress.c.table_id.in_(batch))
        connection.execute(update.values(driver=me, interrupted=time.time()))
    return ids


def has_live_driver(connection: sa.Connection, id: str, seen_since: Any) -> bool:
    driver = sa.select(progress.c.driver).where(progress.c.table_id == id).scalar_subquery()
    live = servers.select().where(servers.c.id == driver, servers.c.seen >= seen_since)
    return connection.execute(live).first() is not None
